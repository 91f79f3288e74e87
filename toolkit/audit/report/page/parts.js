"use strict";
// Card text reaches the page only as text nodes, through `el`.
const report = JSON.parse(document.getElementById("data").textContent);
const words = report.words;

function el(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else if (value !== null && value !== undefined && value !== false) node.setAttribute(name, value);
  }
  for (const child of children.flat(5)) if (child !== null && child !== undefined && child !== false) node.append(child);
  return node;
}

const number = (value) => value.toLocaleString("en");
const count = (value, noun) => `${number(value)} ${noun}${value === 1 ? "" : "s"}`;
const percent = (share) => (share === null || share === undefined ? "–" : `${Math.round(share * 100)}%`);
const range = (figure) => `${Math.round(figure.low * 100)}–${Math.round(figure.high * 100)}%`;
const hits = (figure) => (figure ? Math.round(figure.share * figure.n) : 0);
const total = (numbers) => numbers.reduce((sum, each) => sum + each, 0);
const capital = (text) => text.slice(0, 1).toUpperCase() + text.slice(1);
const withoutIds = (reason) => reason.replace(/ \([a-z][a-z0-9-]*\)/g, "");
const joined = (nodes) => nodes.flatMap((node, place) => (place ? [" · ", node] : [node]));

const note = (...children) => el("p", {class: "note"}, children);
const badge = (style, text) => el("span", {class: `badge ${style}`}, text);
const action = (label, click) => el("button", {class: "link", click}, label);
const legend = (entries) => el("div", {class: "legend"}, entries.map(([style, label]) => el("span", {}, el("i", {class: style}), label)));
const section = (id, title, ...children) => el("section", {id, "data-title": title}, el("h2", {}, title), children);
const part = (title, ...children) => el("div", {}, el("h3", {}, title), children);
const columnsOf = (...children) => el("div", {class: "columns"}, children);
const scrolling = (label, child) => el("div", {class: "scroll", tabindex: 0, role: "region", "aria-label": label}, child);
// A share in a table, and in a sentence, each with what it is a share of.
const shareCell = (figure) => (figure ? [percent(figure.share), el("small", {class: "below"}, `of ${number(figure.n)}`)] : "–");
const shareOf = (figure, noun) => [el("b", {}, percent(figure.share)), ` of ${count(figure.n, noun)} `, el("small", {}, `(${range(figure)})`)];

// Every card that the report describes: the audited ones, and the opposing ones in the removal table.
const known = new Map([...report.removal.creatures, ...report.cards].map((card) => [card.name, card]));
const cardLink = (name) => (known.has(name) ? action(name, () => showCard(name)) : name);
const nameColumn = {title: "Card", style: "name", value: (each) => each.name, show: (each) => cardLink(each.name)};

// Letter case, accents, the kind of quotation mark and the order of the words do not count.
const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").replace(/[‘’`´ʼ]/g, "'").replace(/[“”"]/g, "").replace(/[—–−]/g, "-").toLowerCase();
const matches = (query, text) => folded(query).split(/\s+/).every((word) => folded(text).includes(word));

function select(label, options, change) {
  return el("label", {}, `${label} `, el("select", {change: (event) => change(event.target.value)}, options.map((option) => el("option", {}, option))));
}

function grid(headings, rows, style = "") {
  return el("table", {class: `grid ${style}`}, el("thead", {}, el("tr", {}, headings.map((heading) => el("th", {scope: "col"}, heading)))),
    el("tbody", {}, rows.map(([label, ...cells]) => el("tr", {}, el("th", {scope: "row"}, label), cells.map((cell) => (cell?.tagName === "TD" ? cell : el("td", {}, cell)))))));
}

const shaded = (share, ...children) => el("td", {style: `background:rgba(47,143,98,${(share ?? 0) * 0.55})`}, children);

// A column has a `title`, a `value` to sort by, and perhaps a `show`. One whose style is "wide" is left out on a phone.
function sortable(columns, items, shown = 15) {
  const body = el("tbody");
  const status = el("span", {class: "note", role: "status"});
  const more = el("button", {class: "plain", click: () => { const next = shown; shown = Infinity; draw(); body.rows[next]?.querySelector("button")?.focus(); }}, "Show all");
  const rows = items.map((item) => ({item, node: el("tr", {}, columns.map((column) =>
    el("td", {class: column.style}, column.show ? column.show(item) : column.value(item) ?? "–")))}));
  let test = () => true;

  function draw() {
    const kept = rows.filter((each) => test(each.item));
    body.replaceChildren(...kept.slice(0, shown).map((each) => each.node));
    more.hidden = kept.length <= shown;
    status.textContent = !kept.length ? "No card matches. Try fewer words." : body.rows.length < rows.length ? `Showing ${body.rows.length} of ${rows.length}. ` : "";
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
    el("th", {class: column.style, scope: "col"}, el("button", {click: () => sortBy(column, headings[place])}, column.title)));
  draw();
  const node = el("div", {}, el("table", {class: "list"}, el("thead", {}, el("tr", {}, headings)), body), el("p", {}, status, more));
  node.keep = (wanted) => { test = wanted; draw(); };
  return node;
}

// Go to a place on the page from anywhere, the card's panel included.
function reveal(node) {
  document.querySelector("dialog").close();
  for (let outer = node.closest("details"); outer; outer = outer.parentElement.closest("details")) outer.open = true;
  node.scrollIntoView({block: "start"});
  node.focus({preventScroll: true});
}
