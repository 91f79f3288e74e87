const STEPS = {
  playable: ["#2f8f62", "has a play"], cost: ["#c5cbd8", "cost"], targets: ["#e08a3c", "targets"], user: ["#8063b5", "user"],
  source: ["#4a86c9", "source"], modes: ["#c75c8c", "modes"], alternative: ["#3aa6a6", "alternative cost"],
  x: ["#94793a", "X"], distribution: ["#b3372b", "distribution"],
};
const COST_COLORS = ["#7cc4a4", "#3aa6a6", "#4a86c9", "#1f4f96", "#8063b5", "#c75c8c"];
const name = {title: "Card", style: "name", value: (each) => each.name};
const count = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
const hits = (figure) => (figure ? Math.round(figure.share * figure.n) : 0);
const total = (numbers) => numbers.reduce((sum, each) => sum + each, 0);

function header() {
  const tile = (number, label) => el("div", {}, el("b", {}, number.toLocaleString("en")), el("span", {}, label));
  const title = `Audit of ${report.name}${report.against ? ` against ${report.against}` : ""}`;
  document.title = title;
  return el("header", {},
    el("div", {}, el("h1", {}, title), el("p", {}, `${capital(report.game)} · seed ${report.seed} · measures legality and interaction, not win rates`)),
    el("div", {class: "tiles"}, tile(report.cards.length, "cards"), tile(report.cards.filter((card) => !card.understood).length, "not understood"),
      tile(report.findings.length, "findings"), tile(report.positions * report.turns.length, "positions a card")));
}

function unreadSection() {
  const clauses = (each) => each.clauses.map((clause) => el("div", {}, badge("", clause.part), clause.text));
  const columns = [
    {...name, show: (each) => [each.name, each.side === "opposing" && el("small", {}, " opposing")]},
    {title: "Text", value: (each) => each.clauses[0].text, show: clauses},
  ];
  const some = report.not_understood.length > 0;
  return section("unread", "Not understood",
    note(some ? `${count(report.not_understood.length, "card")} with text that was not read. They are never counted as dead, and answers that depend on that text are left out.` : "Nothing: every clause of every card was read."),
    some && sortable(columns, report.not_understood, {short: true}),
    report.problems.length > 0 && [el("h3", {}, "Left out of the audit"), el("ul", {}, report.problems.map((problem) => el("li", {}, problem)))]);
}

function witness(finding) {
  const {command, file, position, shows} = finding.witness;
  const quoted = command.map((word) => (/^[\w./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`));
  const href = URL.createObjectURL(new Blob([JSON.stringify(position, null, 1)], {type: "application/json"}));
  return [el("p", {}, finding.basis), el("p", {}, el("b", {}, "Witness: "), shows.split("`").map((part, place) => (place % 2 ? el("code", {}, part) : part)), " ", el("a", {href, download: file.split("/")[1]}, "Save the position")),
    el("p", {}, el("code", {}, quoted.join(" ")))];
}

function findingsSection() {
  if (!report.findings.length) return section("findings", "Findings", note("None."));
  const list = sortable([
    {title: "#", style: "number", value: (each) => each.rank},
    {title: "Kind", value: (each) => each.kind, show: (each) => badge("", each.kind)},
    {...name, value: (each) => each.card},
    {title: "Finding", value: (each) => each.summary},
    {title: "Basis", value: (each) => each.status, show: (each) => badge(each.status, each.status)},
  ], report.findings, {detail: witness});
  const hasUsers = report.cards.some((card) => card.users);
  const kinds = Object.entries(report.kinds).filter(([kind]) => hasUsers || kind !== "no-user");
  const chips = [[null, "All"], ...kinds].map(([kind, title]) => {
    const test = (each) => !kind || each.kind === kind;
    const number = report.findings.filter(test).length;
    const click = (event) => {
      for (const chip of chips) chip.setAttribute("aria-pressed", chip === event.currentTarget);
      list.keep(test);
    };
    return el("button", {click, disabled: !number && "", "aria-pressed": String(!kind)}, `${title} `, el("b", {}, number));
  });
  return section("findings", "Findings", note("The gravest first. Click one for its grounds and a position that reproduces it."), el("div", {class: "controls chips"}, chips), list);
}

function changesSection() {
  const changed = report.comparison;
  if (!changed) return null;
  const lines = (changes) => changes.map((each) => el("div", {class: "text"}, el("small", {}, `${each.what} `), `${each.old} → `, el("b", {}, each.new)));
  const listed = (title, items) => items.length > 0 && [el("h3", {}, title), el("ul", {}, items.map((item) => el("li", {}, item)))];
  const finding = (each) => [badge("", each.kind), el("b", {}, each.card), ` ${each.summary}`];
  const columns = [name, {title: "Edit", value: (each) => each.edits.length, show: (each) => (each.edits.length ? lines(each.edits) : el("small", {}, "not edited"))},
    {title: "What changed", value: (each) => each.changes.length, show: (each) => (each.changes.length ? lines(each.changes) : "no figure")}];
  return section("changes", "Changes", note(`Against ${changed.old}, ${changed.same_positions ? "on the same positions with each card in its old version" : "from its saved report: a figure counts as changed only if it left its interval"}.`),
    listed("New findings", changed.new_findings.map(finding)), listed("Findings that are gone", changed.fixed_findings.map(finding)),
    listed("Cards added", changed.added), listed("Cards removed", changed.removed),
    changed.cards.length ? sortable(columns, changed.cards) : note("No card or figure changed."));
}

function curves() {
  const bands = COST_COLORS.map((color, place) => ({
    color, label: ["0–1", "2", "3", "4", "5", "6+"][place],
    cards: report.cards.filter((card) => Math.min(Math.max(card.cost, 1), 6) === place + 1),
  })).filter((band) => band.cards.length);
  const chart = turnChart("Playability by turn and cost", (x, y) => bands.map((band) => {
    const points = report.turns.flatMap((_, place) => {
      const figures = band.cards.map((card) => card.playable_by_turn[place]).filter(Boolean);
      return figures.length ? [[x(place), y(total(figures.map(hits)) / total(figures.map((each) => each.n)))]] : [];
    });
    return [svg("polyline", {points: points.join(" "), fill: "none", stroke: band.color, "stroke-width": 2.5}),
      points.map(([cx, cy]) => svg("circle", {cx, cy, r: 3, fill: band.color}))];
  }));
  return el("div", {}, el("h3", {}, `How often a card has a legal play, by ${words.cost}`), chart, legend(bands.map((band) => [band.color, `${band.label} (${count(band.cards.length, "card")})`])));
}

function blockers(cards) {
  const turns = report.turns.map((_, place) => Object.keys(STEPS).map((step) =>
    total(cards.map((card) => (step === "playable" ? hits(card.playable_by_turn[place]) : card.blocked_by_turn[place][step] ?? 0)))));
  const chart = turnChart("Blocking steps by turn", (x, y, step) => turns.map((counts, place) => {
    let below = 0;
    return Object.values(STEPS).map(([fill, label], row) => {
      const share = counts[row] / total(counts);
      if (!share) return null;
      below += share;
      return svg("rect", {x: x(place) - step * 0.34, width: step * 0.68, y: y(below), height: y(0) - y(share), fill}, svg("title", {}, `${label}: ${percent(share)}`));
    });
  }));
  const whiskers = cards.length > 1 ? [] : cards[0].playable_by_turn;
  const intervals = whiskers.map((figure, place) => figure && `${report.turns[place]}: ${percent(figure.share)} (${range(figure)})`).filter(Boolean);
  return el("div", {}, el("h3", {}, "Which step blocks a card that has none"), chart,
    legend(Object.values(STEPS).filter((_, row) => turns.some((counts) => counts[row]))), intervals.length > 0 && el("small", {}, `Has a play on turn ${intervals.join(", ")}`));
}

function turnBars(card) {
  return svg("svg", {width: report.turns.length * 9, height: 18}, card.playable_by_turn.map((figure, place) => figure && svg("g", {},
    svg("title", {}, `turn ${report.turns[place]}: ${percent(figure.share)} (${range(figure)})`),
    svg("rect", {x: place * 9, width: 8, height: 18, fill: "#eef0f4"}),
    svg("rect", {x: place * 9, width: 8, y: 18 * (1 - figure.share), height: 18 * figure.share, fill: STEPS.playable[0]}))));
}

function cardDetail(card) {
  const shares = (title, entries) => entries.length > 0 && [el("h3", {}, title), entries.map(([label, figure]) => el("p", {}, label, ": ", sampled(figure)))];
  const option = (each) => [`${each.name}${each.zone === "hand" ? "" : ` (from ${each.zone})`}${each.text ? ` “${shortened(each.text, 60)}”` : ""}`, each.usable];
  const staged = {true: "It had no play in any dealt position, but has one in a position built for it.", false: "It had no play in any position, dealt or built for it."};
  return el("div", {class: "parts"},
    el("div", {}, el("h3", {}, [card.type, card.printed_cost, card.rarity].filter(Boolean).join(" · ")), el("p", {class: "text"}, card.text),
      card.playable_when_staged !== null && note(staged[card.playable_when_staged]),
      card.unknown_positions > 0 && note(`Unread text left ${count(card.unknown_positions, "position")} unknown.`),
      card.users && [el("h3", {}, `Can be used by ${count(card.users.length, words.creature)}`), el("p", {}, card.users.join(", "))]),
    blockers([card]),
    el("div", {}, shares("How often each option is usable", card.options.map(option)), shares("Why it has no play", Object.entries(card.reasons)),
      shares("A response makes it fail through", Object.entries(card.fails_through)), shares("Responses that did", Object.entries(card.fails_to))));
}

function cardsSection() {
  const kindsOf = (card) => [...new Set(report.findings.filter((each) => each.card === card.name).map((each) => each.kind))];
  const commonest = (shares) => Object.keys(shares)[0] ?? null;
  const plays = ({plays}) => (plays ? [plays.median.toLocaleString("en"), plays.high > plays.low && el("small", {title: "95% interval"}, ` ${plays.low}–${plays.high}`)] : "–");
  const list = sortable([
    {...name, show: (card) => [card.name, " ", !card.understood && badge("unread", "not understood"), kindsOf(card).map((kind) => badge("fault", kind))]},
    {title: capital(words.color), value: (card) => card.color},
    {title: "Cost", style: "number", value: (card) => card.cost},
    {title: "Has a play", style: "number", value: (card) => card.playable?.share, show: (card) => sampled(card.playable)},
    {title: "By turn", value: (card) => card.playable_by_turn.at(-1)?.share, show: turnBars},
    {title: "Blocked by", value: (card) => commonest(card.reasons)?.replace(".", ": ").replaceAll("_", " ")},
    {title: "Plays", style: "number", value: (card) => card.plays?.median, show: plays},
    {title: "Most", style: "number", value: (card) => card.plays?.most, show: (card) => card.plays?.most.toLocaleString("en") ?? "–"},
    ...(report.cards.some((card) => card.users) ? [{title: "Users", style: "number", value: (card) => card.users?.length}] : []),
    {title: "Can be foiled", style: "number", value: (card) => card.fails?.share, show: (card) => sampled(card.fails)},
    {title: "Foiled by", value: (card) => commonest(card.fails_to), show: (card) => {
      const [first, ...others] = Object.keys(card.fails_to);
      return [first ?? "–", others.length > 0 && el("small", {}, ` and ${others.length} more`)];
    }},
  ], report.cards, {detail: cardDetail});
  const input = (event) => {
    const wanted = event.target.value.toLowerCase();
    list.keep((card) => [card.name, card.type, card.color, card.rarity, card.text].join(" ").toLowerCase().includes(wanted));
  };
  return section("cards", "Cards",
    note("Small figures are 95% intervals. Plays is the median when it has any. Can be foiled is how often the opponent held a response that makes it fail. Click a card for more."),
    el("div", {class: "controls"}, el("input", {type: "search", placeholder: "Name, type, rarity or text", "aria-label": "Filter the cards", size: 32, input})), list);
}

document.body.append(header(), el("div", {id: "tip", hidden: ""}));
const sections = [
  unreadSection(), changesSection(), findingsSection(),
  section("playability", "Playability", el("div", {class: "columns"}, curves(), blockers(report.cards))),
  removalSection(), cardsSection(),
  section("assumptions", "Assumptions", el("ul", {}, report.assumptions.map((each) => el("li", {}, each)))),
].filter(Boolean);
document.body.append(el("nav", {}, sections.map((each) => el("a", {href: `#${each.id}`}, each.dataset.title))), el("main", {}, sections));
