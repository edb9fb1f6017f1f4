// Draws the map of the records.
import { colourOf, prepare } from "./charts.js";

// A map's bounds only grow, so that it holds still when the view changes.
export class Ground {
  low = [Infinity, Infinity];
  high = [-Infinity, -Infinity];

  draw(canvas, types, axes, view) {
    const placed = types.map((type) => (type.Points ?? []).map((point) => [point[axes[0]], point[axes[1]], point[0]]));
    for (const point of placed.flat()) {
      this.low = this.low.map((low, axis) => Math.min(low, point[axis]));
      this.high = this.high.map((high, axis) => Math.max(high, point[axis]));
    }
    const { pen, size } = prepare(canvas);
    if (this.low[0] === Infinity) {
      pen.fillStyle = "#8b96a8";
      pen.fillText("No record in this view has a position.", 0, 20);
      return;
    }

    const scale = Math.min(...size.map((length, axis) => (length - 30) / Math.max(1, this.high[axis] - this.low[axis])));
    const pixel = (value, axis) => size[axis] / 2 + (value - (this.low[axis] + this.high[axis]) / 2) * (axis ? -scale : scale);
    this.rule(pen, size, scale, pixel);
    types.forEach(({ Links }, type) => {
      pen.beginPath();
      for (const link of Links ?? []) {
        pen.moveTo(pixel(link[axes[0] - 1], 0), pixel(link[axes[1] - 1], 1));
        pen.lineTo(pixel(link[Number(axes[0]) + 2], 0), pixel(link[Number(axes[1]) + 2], 1));
      }
      pen.strokeStyle = `${colourOf(type)}80`;
      pen.stroke();
    });
    placed.forEach((points, type) => {
      for (const [x, y, owner] of points) {
        pen.beginPath();
        pen.arc(pixel(x, 0), pixel(y, 1), owner < 0 ? 2 : 4, 0, 2 * Math.PI);
        pen.fillStyle = owner >= 0 && owner === view ? "#fff" : colourOf(type);
        pen.fill();
        if (owner >= 0 && points.length <= 64) pen.fillText(owner, pixel(x, 0) + 6, pixel(y, 1) - 4);
      }
    });
  }

  rule(pen, size, scale, pixel) {
    const step = 10 ** Math.floor(Math.log10(400 / scale)) / 2;
    for (const axis of [0, 1]) {
      const middle = Math.round((this.low[axis] + this.high[axis]) / 2 / step);
      for (let line = -40; line <= 40; line++) {
        const value = (middle + line) * step;
        const at = Math.round(pixel(value, axis));
        pen.fillStyle = "#252c38";
        pen.fillRect(...(axis ? [0, at, size[0], 1] : [at, 0, 1, size[1]]));
        pen.fillStyle = "#66718a";
        if ((middle + line) % 2 === 0) pen.fillText(Number(value.toPrecision(6)), ...(axis ? [2, at - 3] : [at + 3, size[1] - 3]));
      }
    }
  }
}
