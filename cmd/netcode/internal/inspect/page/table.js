// A table that can be sorted, filtered, paged and copied from while it updates. The tool arranges its rows.
import { byId, element } from "/common/page.js";
import { drawSparkline } from "./charts.js";

// Replacing a text with the same would still undo a selection in it.
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

// Firefox keeps the page's selection, unseen, while a text box has the focus.
function selectedRanges() {
  const selection = getSelection();
  if (selection.isCollapsed || document.activeElement?.matches("input[type=search]")) return [];
  return Array.from({ length: selection.rangeCount }, (_, i) => selection.getRangeAt(i));
}

export class Table {
  #choices = { sort: "", order: "", filter: "", page: 0 };
  #rows = new Map(); // by key
  #subject = "";
  #columns = "";
  #isPressed = false;

  #head = element("tr");
  #body = element("tbody");
  #status = element("span", { className: "status faint" });
  #held = element("span", { className: "held", hidden: true }, "Selection held");
  #previous = element("button", { className: "previous", ariaLabel: "Previous page", onclick: () => this.#choose({ page: this.#choices.page - 1 }) }, "‹");
  #next = element("button", { className: "next", ariaLabel: "Next page", onclick: () => this.#choose({ page: this.#choices.page + 1 }) }, "›");

  // name is the id of its section. changed is called when it needs other rows, and colourOf is given a row's key and a column's index.
  constructor(name, changed, colourOf) {
    Object.assign(this, { name, changed, colourOf });
    const filter = element("input", { type: "search", placeholder: "Filter", ariaLabel: `Filter the ${name}` });
    filter.oninput = () => this.#choose({ filter: filter.value });
    byId(name).querySelector("nav").append(element("span", { className: "tools" }, this.#status, this.#previous, this.#next, filter));
    byId(name).append(element("div", { className: "rows" }, element("table", {}, element("thead", {}, this.#head), this.#body)), this.#held);
    this.#body.onpointerdown = (event) => (this.#isPressed = event.button === 0);
    for (const type of ["pointerup", "pointercancel", "blur"]) addEventListener(type, () => (this.#isPressed = false));
  }

  get parameters() {
    return Object.entries(this.#choices).map(([key, value]) => [`${this.name}.${key}`, value]);
  }

  #choose(choices) {
    Object.assign(this.#choices, { page: 0 }, choices);
    this.changed();
  }

  // A column's clicks sort one way, then the other, and then not at all. A figure starts with its largest.
  #sortBy({ Name, IsFigure }) {
    const [first, second] = IsFigure ? ["descending", "ascending"] : ["ascending", "descending"];
    if (this.#choices.sort !== Name) this.#choose({ sort: Name, order: first });
    else this.#choose(this.#choices.order === first ? { order: second } : { sort: "", order: "" });
  }

  // subject says what the rows are of. Nothing is kept of another subject's, even if it is selected.
  show(listing, subject = "") {
    Object.assign(this.#choices, { sort: listing.Sort, page: listing.Page });
    this.#showColumns(listing);
    const arranged = JSON.stringify([subject, this.#columns, this.#choices]);
    if (arranged !== this.#subject) {
      this.#subject = arranged;
      this.#rows.clear();
      this.#body.replaceChildren();
    }

    const ranges = selectedRanges();
    const isHeld = (node) => this.#isPressed || ranges.some((range) => range.intersectsNode(node));
    const isHolding = [...this.#rows.values()].some(isHeld);
    if (!isHolding) this.#placeRows(listing);
    const listed = new Map(listing.Rows.map((row) => [row.Key, row]));
    for (const [key, row] of this.#rows) {
      row.classList.toggle("gone", !listed.has(key));
      row.style.setProperty("--colour", this.colourOf?.(key, 0) ?? "");
      listed.get(key)?.Cells.forEach((cell, i) => {
        if (!isHolding || !isHeld(row.cells[i])) showCell(row.cells[i], cell, this.colourOf?.(key, i));
      });
    }
    this.#held.hidden = !isHolding || ranges.length === 0;
    this.#showStatus(listing);
  }

  #showColumns({ Columns, Sort }) {
    if (JSON.stringify(Columns) !== this.#columns) {
      this.#columns = JSON.stringify(Columns);
      this.#head.replaceChildren(...Columns.map((column) =>
        element("th", { scope: "col", className: column.IsFigure ? "number" : "" }, element("button", { onclick: () => this.#sortBy(column) }, column.Name))));
    }
    Columns.forEach(({ Name }, i) => (this.#head.cells[i].ariaSort = Name === Sort ? this.#choices.order : null));
  }

  // Moves only the rows that are out of place.
  #placeRows({ Rows, Columns }) {
    const makeCell = ({ IsFigure }) => element("td", { className: IsFigure ? "number" : "" }, element("span"));
    const rows = new Map(Rows.map(({ Key }) => [Key, this.#rows.get(Key) ?? element("tr", {}, ...Columns.map(makeCell))]));
    for (const [key, row] of this.#rows) if (!rows.has(key)) row.remove();
    [...rows.values()].forEach((row, i) => {
      if (this.#body.rows[i] !== row) this.#body.insertBefore(row, this.#body.rows[i] ?? null);
    });
    this.#rows = rows;
  }

  #showStatus({ Rows, First, Matches }) {
    const isPaged = Rows.length < Matches;
    const none = this.#choices.filter ? "No match" : "None";
    setText(this.#status, isPaged ? `${First + 1} to ${First + Rows.length} of ${Matches}` : Matches === 0 ? none : "");
    Object.assign(this.#previous, { hidden: !isPaged, disabled: First === 0 });
    Object.assign(this.#next, { hidden: !isPaged, disabled: First + Rows.length === Matches });
  }
}

function showCell(node, { Text, IsRemark, Past }, colour) {
  setText(node.lastChild, Text);
  node.classList.toggle("remark", Boolean(IsRemark));
  if (Past && node.children.length === 1) node.prepend(element("canvas"));
  if (node.children.length > 1) drawSparkline(node.firstChild, Past ?? [], colour);
}
