// Why a card cannot be played, by the step of its declaration that fails.
const OBSTACLES = {
  playable: "can be played", cost: "cannot be paid for", targets: "has nothing to target", user: `has no ${words.creature} to use it`,
  source: "is not allowed at that time", modes: "has no mode to choose", alternative: "does not meet its condition",
  x: "has no value for X", distribution: "has nothing to divide",
};
const COSTS = ["0", "1", "2", "3", "4", "5", "6+"];

function shapeSection() {
  const {by_color: colors, by_rarity: rarities, pack} = report.shape;
  const curve = (title, rows) => {
    const most = Math.max(1, ...rows.slice(0, -1).flatMap((row) => Object.values(row.curve)));
    return part(title, scrolling(title, grid(["", ...COSTS], rows.map((row) =>
      [capital(row.name), ...COSTS.map((cost) => shaded(row.name === "all" ? 0 : (row.curve[cost] ?? 0) / most, row.curve[cost] ?? ""))]))));
  };
  const fan = (title, key, headings) => part(title, scrolling(title, grid(["", ...headings.map(capital)],
    colors.map((row) => [capital(row.name), ...Object.values(row[key]).map((value) => value.toFixed(2))]))));
  const hasRarities = rarities.length > 1;
  return section("shape", "Curve and as-fan", note(`The curve counts different cards by ${words.cost}. As-fan is how many there are on average in ${pack}.`),
    columnsOf(curve(`Curve by ${words.color}`, colors), hasRarities && curve("Curve by rarity", rarities),
      fan(`As-fan by ${words.color}`, "as_fan", ["cards", `${words.creature}s`, "removal"]),
      hasRarities && fan(`As-fan by ${words.color} and rarity`, "as_fan_by_rarity", Object.keys(colors[0].as_fan_by_rarity))));
}

function obstacleBars(cards) {
  const steps = Object.keys(OBSTACLES);
  const turns = report.turns.map((_, place) => steps.map((step) =>
    total(cards.map((card) => (step === "playable" ? hits(card.playable_by_turn[place]) : card.blocked_by_turn[place][step] ?? 0)))));
  return [turns.map((counts, place) => el("div", {class: "bar"}, el("span", {}, `Turn ${report.turns[place]}`),
    el("div", {}, steps.map((step, row) => counts[row] > 0 && el("i", {class: step, style: `width:${(100 * counts[row]) / total(counts)}%`, title: `${OBSTACLES[step]}: ${counts[row]} of ${total(counts)}`}))),
    el("span", {}, total(counts) ? [percent(counts[0] / total(counts)), el("small", {}, ` of ${number(total(counts))}`)] : "–"))),
  legend(steps.filter((_, row) => turns.some((counts) => counts[row])).map((step) => [step, OBSTACLES[step]]))];
}

function playabilitySection() {
  const rows = COSTS.map((cost, place) => [cost, report.cards.filter((card) => Math.min(card.cost, 6) === place)]).filter(([, cards]) => cards.length).map(([cost, cards]) =>
    [[cost, el("small", {}, ` (${cards.length})`)], ...report.turns.map((_, place) => {
      const figures = cards.map((card) => card.playable_by_turn[place]).filter(Boolean);
      const share = figures.length ? total(figures.map(hits)) / total(figures.map((each) => each.n)) : null;
      return shaded(share, percent(share));
    })]);
  return section("playability", "Playable when", note(`Each card was put into ${count(report.positions, "dealt hand")} for each turn.`),
    columnsOf(part(`Hands in which a card can be played, by ${words.cost} and turn`, scrolling("Playable by turn", grid([el("small", {}, "cost (cards)"), ...report.turns], rows))),
      part("What stops a card from being played", obstacleBars(report.cards))));
}
