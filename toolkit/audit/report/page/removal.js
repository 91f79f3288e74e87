const table = report.removal;
const GRADES = {
  r: ["#b3372b", "removes it"],
  d: ["#ec9a56", "removes it for a time"],
  s: ["#f6d58a", `removes it if ${words.weakened}, or with luck or help`],
  t: ["#a9c4e6", "can target it, but it stays"],
  ".": ["#eef0f4", "cannot touch it"],
  "?": ["#8b93a3", "not understood"],
};
const answered = (each) => (each.removes ?? 0) * 100 + (each.delays ?? 0) * 10 + (each.sometimes ?? 0);
const ORDERS = {
  strength: (a, b) => answered(b) - answered(a),
  [words.cost]: (a, b) => a.cost - b.cost || answered(b) - answered(a),
  [words.color]: (a, b) => a.color.localeCompare(b.color) || a.cost - b.cost,
  name: (a, b) => a.name.localeCompare(b.name),
};

function heatMap(spells, creatures) {
  const [left, top, tall] = [190, creatures.length > 40 ? 140 : 100, spells.length > 20 ? 14 : 19];
  const wide = Math.max(8, Math.min(56, Math.floor(1030 / creatures.length)));
  const paths = {};
  spells.forEach((spell, row) => creatures.forEach((creature, place) => {
    const grade = spell.cells[creature.column].toLowerCase();
    paths[grade] = `${paths[grade] ?? ""}M${left + place * wide} ${top + row * tall}h${wide - 1}v${tall - 1}h${1 - wide}z`;
  }));
  const slant = wide > 20 ? -35 : -80;
  const columnLabels = creatures.map((creature, place) => svg("text",
    {transform: `translate(${left + (place + 0.6) * wide},${top - 4}) rotate(${slant})`, style: wide < 12 && "font-size:8px"},
    shortened(creature.name, wide < 12 ? 28 : 22)));
  const rowLabels = spells.map((spell, row) => svg("text", {x: left - 6, y: top + (row + 0.72) * tall, "text-anchor": "end"}, shortened(spell.name, 28)));
  const tip = document.getElementById("tip");

  function point(event) {
    const box = event.currentTarget.getBoundingClientRect();
    const spell = spells[Math.floor((event.clientY - box.top - top) / tall)];
    const creature = creatures[Math.floor((event.clientX - box.left - left) / wide)];
    tip.hidden = !(spell && creature);
    if (tip.hidden) return;
    const cell = spell.cells[creature.column];
    const untargeted = cell === cell.toLowerCase() ? "" : ", without targeting it";
    tip.textContent = `${spell.name} against ${creature.name}: ${GRADES[cell.toLowerCase()][1]}${untargeted}`;
    tip.style.left = `${Math.max(0, Math.min(event.clientX + 12, innerWidth - 380))}px`;
    tip.style.top = `${event.clientY + 16}px`;
  }
  const size = {width: left + creatures.length * wide + 70, height: top + spells.length * tall};
  return svg("svg", {class: "heat", ...size, role: "img", "aria-label": "Removal heat map", mousemove: point, mouseleave: () => { tip.hidden = true; }},
    Object.entries(paths).map(([grade, d]) => svg("path", {d, fill: GRADES[grade][0]})), columnLabels, rowLabels);
}

function slice(title, cells) {
  const bands = (side) => [...new Set(cells.map((cell) => cell[side]))].sort((a, b) => (a === "all") - (b === "all") || a.localeCompare(b));
  const shown = (spells, creatures) => {
    const cell = cells.find((each) => each.spells === spells && each.creatures === creatures);
    const style = `background:rgba(179,55,43,${(cell.removes ?? 0) * 0.9});color:${cell.removes > 0.6 ? "#fff" : "inherit"}`;
    return el("td", {style}, el("b", {}, percent(cell.removes)), " ", el("small", {}, percent(cell.targets)));
  };
  return el("div", {}, el("h3", {}, title), el("div", {class: "scroll"}, el("table", {class: "slice"},
    el("tr", {}, el("th", {}, el("small", {}, `removal ↓ ${words.creature} →`)), bands("creatures").map((band) => el("th", {}, band))),
    bands("spells").map((spells) => el("tr", {}, el("th", {}, spells), bands("creatures").map((creatures) => shown(spells, creatures)))))));
}

function shareTable(title, items, titles) {
  const shares = ["targets", "removes", "delays", "sometimes"].map((key, place) =>
    ({title: titles[place], style: "number", value: (each) => each[key], show: (each) => percent(each[key])}));
  const columns = [{title: "Card", style: "name", value: (each) => each.name}, {title: "Cost", style: "number", value: (each) => each.cost}, ...shares];
  return el("div", {}, el("h3", {}, title), sortable(columns, items, {short: true}));
}

function removalSection() {
  if (!table.spells.length) return section("removal", "Removal", note(`No card removes an opposing ${words.creature}.`));
  const creatures = table.creatures.map((creature, column) => ({...creature, column}));
  const holder = el("div", {class: "scroll whole"});
  const view = {order: "strength", spells: "all", creatures: "all"};
  function draw(changes) {
    Object.assign(view, changes);
    const chosen = (items, color) => items.filter((each) => color === "all" || each.color === color).sort(ORDERS[view.order]);
    holder.replaceChildren(heatMap(chosen(table.spells, view.spells), chosen(creatures, view.creatures)));
  }
  draw({});
  const colors = (items) => ["all", ...[...new Set(items.map((each) => each.color))].sort()];
  const weights = {rarity: "weighted by rarity", copies: "weighted by copies", none: "unweighted"};
  const {spells: rows, creatures: columns} = table.weighting;
  return section("removal", "Removal",
    note(`${table.spells.length} cards against ${creatures.length} ${words.creature}s, one pair at a time. A card that only weakens or pins one is not removal here. `,
      table.left_out.length > 0 && `Left out, since they have no size of their own: ${table.left_out.join(", ")}.`),
    el("div", {class: "controls"},
      select("Order by", Object.keys(ORDERS), (order) => draw({order})),
      select(`Removal ${words.color}`, colors(table.spells), (spells) => draw({spells})),
      select(`${capital(words.creature)} ${words.color}`, colors(creatures), (chosen) => draw({creatures: chosen}))),
    legend(Object.values(GRADES)), holder,
    el("div", {class: "columns"}, slice(`By ${words.color}`, table.by_color), slice(`By ${words.cost}`, table.by_cost)),
    note(`The share of pairs in which the card removes the ${words.creature} for good and, smaller, can target it. `,
      `Removal is ${weights[rows]}; ${words.creature}s are ${weights[columns]}.`),
    el("div", {class: "columns"},
      shareTable(`Each removal card: share of ${words.creature}s`, [...table.spells].sort(ORDERS.strength), ["Can target", "Removes", "For a time", "Sometimes"]),
      shareTable(`Each ${words.creature}, hardest first: share of removal`, [...creatures].sort((a, b) => (a.removes === null) - (b.removes === null) || answered(a) - answered(b)), ["Targeted by", "Removed by", "For a time", "Sometimes"])));
}
