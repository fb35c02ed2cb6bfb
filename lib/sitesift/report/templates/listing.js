// Searching, sorting and folding of the long tables. listing.py packs their data.
// Only the rows in view are made into elements, and text enters the page only as text.
"use strict";

const FIRST_ROWS = 25;
const MORE_ROWS = 500;

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

function button(text, action) {
  const made = element("button", "", text);
  made.addEventListener("click", action);
  return made;
}

function unpackedNumbers(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return new Float64Array(bytes.buffer);
}

function formatted(value, kind) {
  if (kind === "text") return value;
  if (Number.isNaN(value)) return "NA";
  if (kind === "probability" && value <= 1e-300) return "<1e-300";
  if (Number.isInteger(value) || Math.abs(value) >= 1000) return Math.round(value).toLocaleString("en-US");
  if (Math.abs(value) < 0.001) return value.toExponential(1);
  return value.toPrecision(kind === "probability" ? 2 : 3);
}

class Listing {
  constructor(section) {
    const data = JSON.parse(section.querySelector("script").textContent);
    this.data = data;
    this.logos = section.querySelectorAll("template");
    this.search = section.querySelector("input[type=search]");
    this.fold = section.querySelector("input[type=checkbox]");
    this.status = section.querySelector("[role=status]");
    this.body = section.querySelector("tbody");
    this.more = section.querySelector(".more");
    this.order = Array.from({ length: data.rows }, (_, row) => row);
    this.openGroups = new Set();

    for (const column of data.columns) {
      const textOf = (code) => column.texts[code] ?? "";
      column.values = column.kind === "text" ? column.codes.map(textOf) : unpackedNumbers(column.values);
    }
    this.columns = [{ title: "Row", kind: "number", values: this.order.map((row) => row + 1) }, ...data.columns];
    if (data.groups && !data.showsGroups) {
      const names = data.groups.map((group) => data.groupNames[group] ?? "");
      this.columns.splice(2, 0, { title: "Group", kind: "text", values: names });
    }
    section.querySelector("thead").append(this.titles());

    this.search.addEventListener("input", () => this.show(FIRST_ROWS));
    this.fold?.addEventListener("change", () => this.show(FIRST_ROWS));
    this.more.addEventListener("click", () => this.show(this.limit + MORE_ROWS));
    section.querySelector(".without-scripts").remove();
    section.querySelector(".controls").hidden = false;
    this.show(FIRST_ROWS);
  }

  titles() {
    const cells = this.columns.map((column) => {
      const cell = element("th", column.kind === "text" ? "text" : "number");
      cell.append(button(column.title, () => this.sort(column, cell)));
      return cell;
    });
    if (this.data.logos) cells.splice(2, 0, element("th", "text", "Logo"));
    return element("tr", "", ...cells);
  }

  // The first click puts the most telling values first: large numbers, small probabilities, and A before Z.
  sort(column, title) {
    const startsAscending = column.kind !== "number" || column === this.columns[0];
    const before = title.getAttribute("aria-sort");
    const ascending = before ? before === "descending" : startsAscending;
    for (const other of title.parentNode.children) other.removeAttribute("aria-sort");
    title.setAttribute("aria-sort", ascending ? "ascending" : "descending");

    const keys = column.kind === "text" ? column.values.map((text) => text.toLowerCase()) : column.values;
    const isMissing = (row) => keys[row] === "" || Number.isNaN(keys[row]);
    const sign = ascending ? 1 : -1;
    const byKey = (a, b) => sign * ((keys[a] > keys[b]) - (keys[a] < keys[b]));
    this.order.sort((a, b) => isMissing(a) - isMissing(b) || byKey(a, b) || a - b);
    this.show(FIRST_ROWS);
  }

  // The rows whose text has every one of the words, in any case.
  matching(words) {
    if (!this.texts) {
      const columns = this.columns.filter((column) => column.kind === "text");
      const textOf = (_, row) => columns.map((column) => column.values[row]).join(" ").toLowerCase();
      this.texts = Array.from({ length: this.data.rows }, textOf);
    }
    return this.order.filter((row) => words.every((word) => this.texts[row].includes(word)));
  }

  // Each group stands where its first row does. A row that has no group stands alone.
  folded() {
    const members = new Map();
    for (const row of this.order) {
      const key = this.data.groups[row] < 0 ? `row ${row}` : this.data.groups[row];
      if (!members.has(key)) members.set(key, []);
      members.get(key).push(row);
    }
    return [...members].flatMap(([group, [first, ...others]]) => [
      { row: first, group, others: others.length },
      ...(this.openGroups.has(group) ? others.map((row) => ({ row, isMember: true })) : []),
    ]);
  }

  show(limit) {
    const words = this.search.value.toLowerCase().split(/\s+/).filter(Boolean);
    const rows = words.length ? this.matching(words) : this.order;
    const lines = this.fold?.checked && !words.length ? this.folded() : rows.map((row) => ({ row }));
    const total = `${formatted(this.data.rows)} ${this.data.rows === 1 ? "row" : "rows"}`;
    this.limit = limit;
    this.status.textContent = words.length ? `${formatted(rows.length)} of ${total}` : total;
    this.body.replaceChildren(...lines.slice(0, limit).map((line) => this.line(line)));
    this.more.hidden = lines.length <= limit;
  }

  line({ row, group, others, isMember }) {
    const cells = this.columns.map(({ kind, values }) =>
      element("td", kind === "text" ? "text" : "number", formatted(values[row], kind)),
    );
    if (others) {
      const isOpen = this.openGroups.has(group);
      const toggle = () => {
        this.openGroups[isOpen ? "delete" : "add"](group);
        this.show(isOpen ? this.limit : this.limit + Math.min(others, MORE_ROWS));
      };
      cells[1].append(button(`${isOpen ? "\u25BE" : "\u25B8"} ${formatted(others)} more`, toggle));
    }
    if (this.data.logos) {
      const logo = this.logos[this.data.logos[row]];
      cells.splice(2, 0, element("td", "", logo ? logo.content.cloneNode(true) : ""));
    }
    return element("tr", isMember ? "member" : "", ...cells);
  }
}

for (const section of document.querySelectorAll(".listing")) new Listing(section);
