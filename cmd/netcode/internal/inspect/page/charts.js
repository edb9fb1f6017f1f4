// Draws the page's charts.

const colours = ["#5aa9ff", "#58d6a0", "#f2c14e", "#ff7b72", "#c792ea", "#7fdbe6", "#f78fb3", "#b5cf6b"];
const faint = "#66718a";
export const colourOf = (index) => colours[index % colours.length];

// Clears a canvas, and gives it the screen's own pixels.
export function prepare(canvas, size = [canvas.clientWidth, canvas.clientHeight]) {
  [canvas.width, canvas.height] = size.map((length) => length * devicePixelRatio);
  const pen = canvas.getContext("2d");
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.font = "11px system-ui";
  return { pen, size };
}

// A line through some values, from zero up to the highest of them.
export function drawSparkline(canvas, values, colour) {
  const [width, height] = [44, 16];
  const { pen } = prepare(canvas, [width, height]);
  const top = 1.2 * Math.max(1, ...values);
  const points = values.length === 1 ? [values[0], values[0]] : values; // one value is a level line
  points.forEach((value, i) => pen.lineTo((i / (points.length - 1)) * width, height - 0.5 - (value / top) * (height - 1)));
  pen.strokeStyle = colour;
  pen.stroke();
  pen.lineTo(width, height);
  pen.lineTo(0, height);
  pen.fillStyle = `${colour}28`;
  pen.fill();
}

const formatSpeed = (bytes) => (bytes < 1e3 ? `${bytes} B/s` : bytes < 1e6 ? `${bytes / 1e3} kB/s` : `${bytes / 1e6} MB/s`);

// Stacks the bands of the last minute. A band keeps its colour for as long as it is on the chart.
export class Chart {
  #colours = new Map();

  colourOf(name) {
    return this.#colours.get(name) ?? faint;
  }

  draw(canvas, { Bands, Ages }) {
    this.#giveColours(Bands.map((band) => band.Name).filter(Boolean));
    const { pen, size: [width, height] } = prepare(canvas);
    const [left, bottom, seconds] = [58, height - 18, 60];
    const highest = Math.max(10, ...Ages.map((_, i) => Bands.reduce((sum, band) => sum + band.Rates[i], 0)));
    const power = 10 ** Math.floor(Math.log10(highest / 5));
    const step = [1, 2, 5, 10].map((factor) => factor * power).find((step) => highest / step <= 5);
    const top = Math.ceil(highest / step) * step;
    const x = (age) => width - (Math.min(age, seconds) / seconds) * (width - left);
    const y = (rate) => bottom - (rate / top) * (bottom - 8);

    pen.textAlign = "right";
    for (let rate = 0; rate <= top; rate += step) {
      pen.fillStyle = "#252c38";
      pen.fillRect(left, Math.round(y(rate)), width, 1);
      pen.fillStyle = "#8b96a8";
      pen.fillText(formatSpeed(rate), left - 6, y(rate) + 4);
    }
    for (const age of [0, 20, 40]) pen.fillText(age ? `${age} s ago` : "now", x(age) + (age ? 22 : 0), height - 3);

    let below = Ages.map(() => 0);
    for (const { Name, Rates } of Bands) {
      const above = below.map((rate, i) => rate + Rates[i]);
      pen.beginPath();
      above.forEach((rate, i) => pen.lineTo(x(Ages[i]), y(rate)));
      for (let i = below.length - 1; i >= 0; i--) pen.lineTo(x(Ages[i]), y(below[i]));
      pen.fillStyle = `${this.colourOf(Name)}c0`;
      pen.fill();
      below = above;
    }
  }

  #giveColours(names) {
    this.#colours = new Map([...this.#colours].filter(([name]) => names.includes(name)));
    for (const name of names.filter((name) => !this.#colours.has(name))) {
      this.#colours.set(name, colours.find((colour) => ![...this.#colours.values()].includes(colour)));
    }
  }
}
