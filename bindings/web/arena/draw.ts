// Paints the drawn state, with this player in the middle. Lengths are in the world's units.

import type { Vec2 } from "libnetcode";
import { element } from "./elements.js";
import type { Player } from "./schema.js";
import { type Arena, EDGE, RAIL_COOLDOWN } from "./step.js";

const COLOURS = {
  red: "#ff6b6b",
  blue: "#5aa9ff",
  coin: "#ffd166",
  text: "#dde3ec",
  floor: "#121823",
  line: "#2c3442",
};
/** The side of a square as large as the view, and the fewest CSS pixels to a unit, which win in a small window. */
const VIEW_SIZE = 76;
const MIN_SCALE = 8;
const ORIGIN = { x: 0, y: 0 };
const GRID = EDGE / 16;
const RADIUS = 0.9;
const FLASH_TICKS = 10;
const NAME_PIXELS = 11;

type Pen = CanvasRenderingContext2D;

export function draw(session: Arena, aim: number): void {
  const players = [...session.table("Player").drawn()];
  const self = players.find(({ owner }) => owner === session.clientIndex)?.row;
  const world = element("world", HTMLCanvasElement);
  const scale = Math.max(MIN_SCALE, Math.sqrt(world.clientWidth * world.clientHeight) / VIEW_SIZE);
  const pen = clear(world, self?.position ?? ORIGIN, scale);

  drawFloor(pen);
  for (const { row } of session.table("Coin").drawn()) {
    disc(pen, row.position, 0.4 + 0.2 * row.value, COLOURS.coin, 0.12);
    disc(pen, row.position, 0.12 + 0.12 * row.value, COLOURS.coin);
  }
  for (const { owner, row } of session.table("Rocket").drawn()) {
    const colour = COLOURS[players.find((player) => player.owner === owner)?.row.team ?? "text"];
    const tail = Math.min(0.14, (90 - row.fuel) / 60);
    ray(pen, row.position, -tail * row.velocity.x, -tail * row.velocity.y, 0.45, colour, 0.3);
    ray(pen, row.position, (-tail * row.velocity.x) / 3, (-tail * row.velocity.y) / 3, 0.45, colour);
    disc(pen, row.position, 0.2, "white");
  }
  if (self) drawGun(pen, self, aim);
  for (const { row } of players) drawPlayer(pen, row, row === self, scale);

  const map = element("map", HTMLCanvasElement);
  const mapPen = clear(map, ORIGIN, map.clientWidth / (2 * EDGE + 8));
  if (self) disc(mapPen, self.position, 3.6, "white");
  for (const { row } of players) disc(mapPen, row.position, 2.4, COLOURS[row.team]);
}

/** Empties a canvas, and returns its pen, with a place in the middle and so many CSS pixels to a unit. */
function clear(canvas: HTMLCanvasElement, centre: Vec2, scale: number): Pen {
  const pen = canvas.getContext("2d");
  if (!pen) throw new Error("this browser cannot draw on a canvas");
  const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((n) => Math.round(n * devicePixelRatio));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  pen.resetTransform();
  pen.clearRect(0, 0, canvas.width, canvas.height);
  pen.lineCap = "round";
  const zoom = scale * devicePixelRatio;
  pen.setTransform(zoom, 0, 0, zoom, canvas.width / 2 - zoom * centre.x, canvas.height / 2 - zoom * centre.y);
  return pen;
}

function drawFloor(pen: Pen): void {
  pen.globalAlpha = 1;
  pen.fillStyle = COLOURS.floor;
  pen.fillRect(-EDGE, -EDGE, 2 * EDGE, 2 * EDGE);
  for (let at = -EDGE; at <= EDGE; at += GRID) {
    const [width, alpha] = Math.abs(at) === EDGE ? [0.3, 1] : [0.06, 0.55];
    ray(pen, { x: at, y: -EDGE }, 0, 2 * EDGE, width, COLOURS.line, alpha);
    ray(pen, { x: -EDGE, y: at }, 2 * EDGE, 0, width, COLOURS.line, alpha);
  }
}

/** Returns 1 as a player fires its rail gun, and falls to 0. */
function flashOf(player: Player): number {
  return Math.max(0, 1 - (RAIL_COOLDOWN - player.cooldown) / FLASH_TICKS);
}

function drawGun(pen: Pen, self: Player, aim: number): void {
  const [x, y] = [Math.cos(aim), Math.sin(aim)];
  if (self.ammo > 0) ray(pen, self.position, 4 * EDGE * x, 4 * EDGE * y, 0.2, COLOURS.coin, flashOf(self));
  ray(pen, self.position, 1.7 * x, 1.7 * y, 0.4, COLOURS.text);
}

function drawPlayer(pen: Pen, player: Player, isSelf: boolean, scale: number): void {
  const { position, velocity } = player;
  const colour = COLOURS[player.team];
  const flash = flashOf(player);
  disc(pen, position, RADIUS * (4 - 2 * flash), COLOURS.coin, 0.3 * flash);
  ray(pen, position, -0.15 * velocity.x, -0.15 * velocity.y, 1.5 * RADIUS, colour, 0.15);
  if (isSelf) disc(pen, position, RADIUS + 0.18, "white");
  disc(pen, position, RADIUS, colour);

  const bar = { x: position.x - 1.2, y: position.y - 1.8 };
  ray(pen, bar, 2.4, 0, 0.22, COLOURS.line);
  ray(pen, bar, (2.4 * player.health) / 100, 0, 0.22, colour);

  // Browsers set text badly at sizes below a pixel, however it is then scaled.
  pen.save();
  pen.translate(position.x, position.y - 2.4);
  pen.scale(1 / scale, 1 / scale);
  pen.font = `${NAME_PIXELS}px system-ui, sans-serif`;
  pen.textAlign = "center";
  pen.fillStyle = COLOURS.text;
  pen.fillText(isSelf ? "you" : player.name, 0, 0);
  pen.restore();
}

function disc(pen: Pen, at: Vec2, radius: number, colour: string, alpha = 1): void {
  pen.globalAlpha = alpha;
  pen.fillStyle = colour;
  pen.beginPath();
  pen.arc(at.x, at.y, radius, 0, 2 * Math.PI);
  pen.fill();
}

function ray(pen: Pen, from: Vec2, x: number, y: number, width: number, colour: string, alpha = 1): void {
  pen.globalAlpha = alpha;
  pen.strokeStyle = colour;
  pen.lineWidth = width;
  pen.beginPath();
  pen.moveTo(from.x, from.y);
  pen.lineTo(from.x + x, from.y + y);
  pen.stroke();
}
