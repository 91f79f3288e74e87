"use strict";
// Card text reaches the page only as text nodes, through `el` and `svg`.
const report = JSON.parse(document.getElementById("data").textContent);
const words = report.words;

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else if (value !== null && value !== false) node.setAttribute(name, value);
  }
  for (const child of children.flat(3)) if (child !== null && child !== undefined && child !== false) node.append(child);
  return node;
}
const el = (tag, attributes = {}, ...children) => filled(document.createElement(tag), attributes, children);
const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

const percent = (share) => (share === null || share === undefined ? "–" : `${Math.round(share * 100)}%`);
const range = (figure) => `${Math.round(figure.low * 100)}–${Math.round(figure.high * 100)}`;
const sampled = (figure) => (figure ? [percent(figure.share), " ", el("small", {title: `95% interval, from ${figure.n} positions`}, range(figure))] : "–");
const capital = (text) => text[0].toUpperCase() + text.slice(1);
const shortened = (text, most) => (text.length > most ? `${text.slice(0, most - 1)}…` : text);
const note = (...children) => el("p", {class: "note"}, children);
const badge = (style, text) => el("span", {class: `badge ${style}`}, text);
const legend = (entries) => el("div", {class: "legend"}, entries.map(([color, label]) => el("span", {}, el("i", {style: `background:${color}`}), label)));
const section = (id, title, ...children) => el("section", {id, "data-title": title}, el("h2", {}, title), children);

function select(label, options, change) {
  return el("label", {}, `${label} `, el("select", {change: (event) => change(event.target.value)}, options.map((option) => el("option", {}, option))));
}

// A column has a `title`, a `value` to sort by, and perhaps a `show`. With `detail`, a row opens when it is clicked.
function sortable(columns, items, {detail = null, short = false} = {}) {
  const body = el("tbody");
  const rows = items.map((item) => ({item, node: row(item), opened: null}));
  let test = () => true;

  function row(item) {
    const cells = columns.map((column) => el("td", {class: column.style ?? null}, column.show ? column.show(item) : column.value(item) ?? "–"));
    const node = el("tr", detail ? {class: "opens", tabindex: 0} : {}, cells);
    if (detail) filled(node, {click: () => toggle(node), keydown: (event) => event.key === "Enter" && toggle(node)}, []);
    return node;
  }
  function toggle(node) {
    const entry = rows.find((each) => each.node === node);
    entry.opened?.remove();
    entry.opened = entry.opened ? null : el("tr", {class: "detail"}, el("td", {colspan: columns.length}, detail(entry.item)));
    if (entry.opened) node.after(entry.opened);
  }
  function draw() {
    body.replaceChildren(...rows.filter((each) => test(each.item)).flatMap((each) => (each.opened ? [each.node, each.opened] : [each.node])));
  }
  function sortBy(column, heading) {
    const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
    for (const other of headings) other.removeAttribute("aria-sort");
    heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
    rows.sort((first, second) => {
      const [a, b] = [column.value(first.item) ?? null, column.value(second.item) ?? null];
      if (a === null || b === null) return (a === null) - (b === null);
      return sign * (typeof a === "string" ? a.localeCompare(b) : a - b);
    });
    draw();
  }
  const headings = columns.map((column, place) =>
    el("th", {class: column.style === "number" && "number", click: () => sortBy(column, headings[place])}, el("button", {}, column.title)));
  draw();
  const node = el("div", {class: short ? "scroll short" : "scroll"}, el("table", {}, el("thead", {}, el("tr", {}, headings)), body));
  node.keep = (wanted) => { test = wanted; draw(); };
  return node;
}

// A chart of shares by turn. `marks` is given the functions that place a turn and a share.
function turnChart(label, marks) {
  const [width, height, left, bottom] = [600, 200, 38, 22];
  const step = (width - left) / report.turns.length;
  const x = (place) => left + step * (place + 0.5);
  const y = (share) => 8 + (1 - share) * (height - bottom - 8);
  const grid = [0, 0.25, 0.5, 0.75, 1].map((share) => [
    svg("line", {x1: left, x2: width, y1: y(share), y2: y(share), stroke: "#e1e5ec"}),
    svg("text", {x: left - 6, y: y(share) + 4, "text-anchor": "end"}, percent(share)),
  ]);
  const turns = report.turns.map((turn, place) => svg("text", {x: x(place), y: height - 5, "text-anchor": "middle"}, `turn ${turn}`));
  return svg("svg", {class: "chart", viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": label}, grid, turns, marks(x, y, step));
}
