const table = report.removal;
const creatures = table.creatures.map((creature, column) => ({...creature, column}));
// For each kind of cell: its style, its sign, and what the card does to the creature.
const GRADES = {
  r: ["removes", "✕", "removes it"],
  p: ["pins", "=", "shuts it down"],
  d: ["delays", "↩", "removes it for a time"],
  c: ["chosen", "½", "removes it, unless its player pays or gives up another"],
  s: ["sometimes", "~", `removes it if it is ${words.weakened}, or with luck or help`],
  T: ["harms", "·", "harms it, but it stays"],
  t: ["targets", "·", "can target it, but it stays"],
  "?": ["unknown", "?", "depends on text that was not understood"],
  ".": ["nothing", "", "does not target or harm it"],
};
const ANSWERS = "rpdcs";
const MOST_DRAWN = 160;
const gradeOf = (spell, creature) => { const cell = spell.cells[creature.column]; return cell === "T" ? cell : cell.toLowerCase(); };
const answeredBy = (creature) => table.spells.filter((spell) => ANSWERS.includes(gradeOf(spell, creature)));
const answeredOf = (spell) => creatures.filter((creature) => ANSWERS.includes(gradeOf(spell, creature)));
const strength = (each) => (each.answers ?? 0) + (each.removes ?? 0);
const hardestFirst = (a, b) => (a.answers === null) - (b.answers === null) || strength(a) - strength(b);
const ORDERS = {
  strength: (a, b) => strength(b) - strength(a),
  [words.cost]: (a, b) => a.cost - b.cost || strength(b) - strength(a),
  [words.color]: (a, b) => a.color.localeCompare(b.color) || a.cost - b.cost,
  name: (a, b) => a.name.localeCompare(b.name),
};

function cellWords(spell, creature) {
  const cell = spell.cells[creature.column];
  const answers = ANSWERS.includes(cell.toLowerCase());
  return `${GRADES[gradeOf(spell, creature)][2]}${answers && spell.only_when ? ` when it is ${spell.only_when}` : ""}${answers && cell !== cell.toLowerCase() ? ", without targeting it" : ""}`;
}

// The map is one stop for the Tab key. The arrow keys move in it, and the line above it says what the cell means.
function heatMap(spells, columns, readout) {
  const heading = (card, scope) => el("th", {scope, title: card.name, click: () => showCard(card.name)}, el("span", {}, card.name));
  const body = el("tbody", {}, spells.map((spell) => el("tr", {}, heading(spell, "row"), columns.map((creature) => {
    const [style, sign] = GRADES[gradeOf(spell, creature)];
    return el("td", {class: style}, sign);
  }))));
  let [row, column] = [0, 0];

  function choose(toRow, toColumn, scroll) {
    body.querySelector(".current")?.classList.remove("current");
    [row, column] = [Math.min(Math.max(toRow, 0), spells.length - 1), Math.min(Math.max(toColumn, 0), columns.length - 1)];
    const cell = body.rows[row].cells[column + 1];
    cell.classList.add("current");
    if (scroll) cell.scrollIntoView({block: "nearest", inline: "nearest"});
    readout.replaceChildren(cardLink(spells[row].name), " against ", cardLink(columns[column].name), `: ${cellWords(spells[row], columns[column])}`);
  }
  function keydown(event) {
    const step = {ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1], Home: [0, -Infinity], End: [0, Infinity]}[event.key];
    if (step) choose(row + step[0], column + step[1], true);
    else if (event.key === "Enter") showCard((event.shiftKey ? columns[column] : spells[row]).name);
    else return;
    event.preventDefault();
  }
  const point = ({target}) => target.tagName === "TD" && choose(target.parentElement.sectionRowIndex, target.cellIndex - 1, false);
  const node = el("div", {class: "heat", tabindex: 0, role: "group", "aria-label": "Removal table: the arrow keys move, and Enter opens a card", keydown, click: point, mousemove: point, focus: () => choose(row, column, false)},
    el("table", {}, el("thead", {}, el("tr", {}, el("th"), columns.map((creature) => heading(creature, "col")))), body));
  node.choose = choose;
  return node;
}

function slice(title, cells) {
  const bands = (side) => [...new Set(cells.map((cell) => cell[side]))].sort((a, b) => (a === "all") - (b === "all") || a.localeCompare(b));
  const shown = (spells, victims) => { const {answers} = cells.find((each) => each.spells === spells && each.creatures === victims); return shaded(answers, percent(answers)); };
  return part(title, scrolling(title, grid([el("small", {}, `removal ↓ ${words.creature} →`), ...bands("creatures")],
    bands("spells").map((spells) => [spells, ...bands("creatures").map((victims) => shown(spells, victims))]))));
}

let showInTable = null;

function removalSection() {
  if (!table.spells.length) return section("removal", "Removal", note(`No card removes an opposing ${words.creature}.`));
  const holder = el("div");
  const readout = el("p", {class: "readout", role: "status"}, "Point at a cell, or use the arrow keys.");
  const view = {order: "strength", spells: "all", creatures: "all", first: null};
  function draw(changes) {
    Object.assign(view, changes);
    const chosen = (items, color, order) => items.filter((each) => color === "all" || each.color === color).sort(order)
      .sort((a, b) => (b.name === view.first) - (a.name === view.first));
    const [rows, columns] = [chosen(table.spells, view.spells, ORDERS[view.order]), chosen(creatures, view.creatures, view.order === "strength" ? hardestFirst : ORDERS[view.order])];
    const isCut = Math.max(rows.length, columns.length) > MOST_DRAWN;
    holder.replaceChildren(heatMap(rows.slice(0, MOST_DRAWN), columns.slice(0, MOST_DRAWN), readout),
      isCut ? note(`Only the first ${MOST_DRAWN} are drawn each way. Choose a ${words.color}, or open a card.`) : "");
  }
  draw({});
  const colors = (items) => ["all", ...[...new Set(items.map((each) => each.color))].sort()];
  const controls = el("div", {class: "controls"},
    select("Order by", Object.keys(ORDERS), (order) => draw({order, first: null})),
    select(`Removal ${words.color}`, colors(table.spells), (spells) => draw({spells})),
    select(`${capital(words.creature)} ${words.color}`, colors(creatures), (chosen) => draw({creatures: chosen})));
  showInTable = (first) => {
    for (const each of [...controls.querySelectorAll("select")].slice(1)) each.value = "all";
    draw({first, spells: "all", creatures: "all"});
    reveal(holder.firstChild);
  };
  const weights = {rarity: "weighted by rarity", copies: "weighted by copies", none: "unweighted"};
  const outOf = (title, value, whole) => ({title, style: "number", value, show: (each) => [number(value(each)), el("small", {}, ` of ${whole}`)]});
  const forGood = (pairs) => pairs.filter(([spell, creature]) => gradeOf(spell, creature) === "r").length;
  return section("removal", "Removal",
    note(`${count(table.spells.length, "card")} against ${count(creatures.length, words.creature)}${report.against ? ` of ${report.against}` : ""}, one pair at a time. To answer one is to remove it in any of these ways, or to shut it down. `,
      table.left_out.length > 0 && `Left out, since they have no size of their own: ${table.left_out.join(", ")}.`),
    controls, legend(Object.values(GRADES).map(([style, , label]) => [style, label])), readout, holder,
    columnsOf(
      part("Each removal card", sortable([nameColumn, outOf("Answers", (spell) => answeredOf(spell).length, creatures.length),
        outOf("Removes for good", (spell) => forGood(creatures.map((creature) => [spell, creature])), creatures.length)], [...table.spells].sort(ORDERS.strength), 10)),
      part(`Each ${words.creature}, hardest first`, sortable([nameColumn, outOf("Answered by", (creature) => answeredBy(creature).length, table.spells.length),
        outOf("Removed for good by", (creature) => forGood(table.spells.map((spell) => [spell, creature])), table.spells.length)],
      creatures.filter((creature) => creature.answers !== null).sort((a, b) => answeredBy(a).length - answeredBy(b).length), 10))),
    columnsOf(slice(`Pairs answered, by ${words.color}`, table.by_color), slice(`Pairs answered, by ${words.cost}`, table.by_cost)),
    note(`In these two, removal is ${weights[table.weighting.spells]} and ${words.creature}s are ${weights[table.weighting.creatures]}.`));
}
