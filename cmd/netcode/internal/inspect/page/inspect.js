// Asks the tool for a screen five times a second, and shows it. Every choice is this tab's own, and goes with each request.
import { ask, byId, element } from "/common/page.js";
import { Chart, colourOf } from "./charts.js";
import { Ground } from "./map.js";
import { Table, setText } from "./table.js";

const everything = -1;
const patienceMillis = 3000;

// The URL keeps these, so that a reload or a copy of the tab shows the same.
const choices = { view: everything, corrections: everything, type: "", breakdown: "" };
for (const [key, value] of new URLSearchParams(location.hash.slice(1))) if (key in choices) choices[key] = value;

const chart = new Chart();
const tables = {
  connections: new Table("connections", refresh, (_, column) => colourOf({ 4: 3, 5: 1, 6: 2 }[column] ?? 0)),
  traffic: new Table("traffic", refresh, (name) => chart.colourOf(name)),
  corrections: new Table("corrections", refresh),
  records: new Table("records", refresh),
  reasons: new Table("reasons", refresh),
};
let ground = new Ground();
let shown = null; // the last screen
let shownAt = null;
let dismissedRestarts = 0;
let playedAt = null; // while a recording plays: when the timeline last moved
let lastRequest = 0;
let timer;

const clock = (millis) => `${Math.floor(millis / 60000)}:${((millis % 60000) / 1000).toFixed(1).padStart(4, "0")}`;
const ago = (seconds) => (seconds < 120 ? `${Math.round(seconds)} s ago` : `${Math.round(seconds / 60)} min ago`);

function choose(changes) {
  Object.assign(choices, changes);
  history.replaceState(null, "", `#${new URLSearchParams(choices)}`);
  refresh();
}

// Rebuilds a control's children only when their keys change, so that a click or an open menu is not lost.
function refill(id, keys, make) {
  if (byId(id).dataset.keys === keys.join()) return;
  byId(id).dataset.keys = keys.join();
  byId(id).replaceChildren(...keys.map(make));
}

// A menu is set only when that changes it, for the same reason.
function showMenu(id, values, chosen, labelOf = String) {
  refill(id, values, (value) => new Option(labelOf(value), value));
  if (byId(id).value !== String(chosen)) byId(id).value = chosen;
}

function showSlots(id, slots, chosen, everyone, prefix) {
  const values = [...new Set([everything, ...slots, chosen])].sort((a, b) => a - b);
  showMenu(id, values, chosen, (slot) => (slot === everything ? everyone : `${prefix} ${slot}`));
}

function showHeading(screen) {
  setText(byId("game"), screen.Game);
  const players = screen.HasOnlyRecords ? "records only" : `${screen.Players} of ${screen.MaxClients} players`;
  const parked = screen.ParkedPlayers > 0 && `${screen.ParkedPlayers} parked`;
  setText(byId("summary"), [screen.Source, screen.Level, `tick ${screen.Tick}`, players, parked].filter(Boolean).join(" · "));
  document.body.classList.toggle("only-records", screen.HasOnlyRecords);
  byId("timeline").hidden = screen.Length === null;
  byId("time").max = screen.Length ?? 0;
  setText(byId("clock"), `${clock(byId("time").valueAsNumber)} of ${clock(screen.Length ?? 0)}`);
  byId("notice").hidden = screen.Restarts === dismissedRestarts;
  setText(byId("news"), screen.Notice && `${screen.Notice}, ${ago(screen.NoticeSeconds)}. The charts start from then.`);
}

function showProblem(problem, isStale) {
  setText(byId("problem"), problem);
  document.body.classList.toggle("stale", isStale);
  document.title = `${isStale ? "Out of date · " : ""}${shown ? `${shown.Game} · ` : ""}netcode inspect`;
}

function showRecords({ Types, Type, Records, View, ViewTitle, Restarts }) {
  refill("types", Types.map((type) => type.Name), (name) => element("button", { onclick: () => choose({ type: name }) }));
  Types.forEach(({ Name, Count }, i) => {
    setText(byId("types").children[i], `${Name} ${Count}`);
    byId("types").children[i].ariaPressed = Name === Type;
  });
  setText(byId("seen"), View === everything ? "" : ViewTitle);
  tables.records.show(Records, [Restarts, ViewTitle, Type]);

  refill("legend", Types.flatMap(({ Name, Points }, i) => (Points ? [[Name, i]] : [])), ([name, i]) => {
    const entry = element("span", {}, `● ${name}`);
    entry.style.color = colourOf(i);
    return entry;
  });
  ground.draw(byId("map"), Types, byId("axes").value.split(","), View);
}

function showMenus(screen) {
  showSlots("view", screen.Slots, screen.View, "Everything", "As slot");
  byId("view").disabled = screen.Length !== null;
  showSlots("client", screen.Slots, screen.CorrectionsOf, "All clients", "Slot");
  showMenu("breakdown", screen.Traffic.Breakdowns, screen.Traffic.Breakdown);
}

function show(screen) {
  if (screen.Restarts !== shown?.Restarts) ground = new Ground();
  shown = screen;
  shownAt = performance.now();
  showHeading(screen);
  showProblem(screen.Problem, screen.IsStale);
  showMenus(screen);
  setText(byId("whole"), screen.Traffic.Summary);
  chart.draw(byId("chart"), screen.Traffic);
  tables.traffic.show(screen.Traffic.Parts, [screen.Restarts, screen.Traffic.Breakdown]);
  tables.connections.show(screen.Connections, screen.Restarts);
  tables.corrections.show(screen.Corrections, [screen.Restarts, screen.CorrectionsOf]);
  tables.reasons.show(screen.Reasons, screen.Restarts);
  showRecords(screen);
}

// What is on the page stays there, so its menus go back to what it is of.
function complain(error) {
  const isSilent = error instanceof TypeError;
  const cause = isSilent ? "netcode inspect does not answer; it may have been stopped" : `netcode inspect says: ${error.message}`;
  showProblem(shown ? `${cause}. This is from ${ago((performance.now() - shownAt) / 1000)}` : cause, true);
  if (shown) showMenus(shown);
}

function setPlaying(playing) {
  playedAt = playing ? performance.now() : null;
  setText(byId("play"), playing ? "Pause" : "Play");
}

// An answer is dropped if another request has been made since, as it is of earlier choices.
async function refresh() {
  clearTimeout(timer);
  const request = ++lastRequest;
  const time = byId("time");
  if (playedAt !== null) {
    time.valueAsNumber += performance.now() - playedAt;
    setPlaying(time.value !== time.max);
  }
  const parameters = [...Object.entries(choices), ["millis", time.value], ...Object.values(tables).flatMap((table) => table.parameters)];
  const lateness = setTimeout(() => request === lastRequest && complain(new TypeError()), patienceMillis);
  const [answer] = await Promise.allSettled([ask(`screen?${new URLSearchParams(parameters)}`)]);
  clearTimeout(lateness);
  if (request !== lastRequest) return;
  timer = setTimeout(refresh, playedAt === null ? 200 : 100);
  if (answer.status === "fulfilled") show(answer.value);
  else complain(answer.reason);
}

byId("play").onclick = () => {
  if (byId("time").value === byId("time").max) byId("time").value = 0;
  setPlaying(playedAt === null);
};
byId("dismiss").onclick = () => {
  dismissedRestarts = shown.Restarts;
  byId("notice").hidden = true;
};
byId("view").onchange = ({ target }) => choose({ view: target.value, corrections: target.value });
byId("client").onchange = ({ target }) => choose({ corrections: target.value });
byId("breakdown").onchange = ({ target }) => choose({ breakdown: target.value });
byId("axes").onchange = () => (ground = new Ground());
document.onvisibilitychange = refresh;
refresh();
