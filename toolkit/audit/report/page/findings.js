const STATUS_WORDS = {proved: "proved", sampled: "not proved", estimated: "rule of thumb"};
const PILES = ["library", "deck", "rewards"];
const STATES = ["tapped", "injured", "attacking", "blocking"];
const kindBadge = (kind) => badge("fault", report.kinds[kind] ?? kind);
const nameOf = (entry) => entry.card.name ?? entry.card;
const zonesOf = (holder) => Object.entries(holder).filter(([, entries]) => Array.isArray(entries) && entries[0]?.card);

function boardCard(entry, copies, marked) {
  const face = entry.card.faces?.[0] ?? {};
  const states = STATES.filter((state) => entry[state]);
  const counters = Object.entries(entry.counters ?? entry.coins ?? {}).map(([kind, many]) => `${many} × ${kind}`);
  return el("span", {class: `piece${marked ? " marked" : ""}${entry.tapped ? " tapped" : ""}`, title: face.text},
    copies > 1 && `${copies} × `, nameOf(entry), el("small", {}, ` ${[marked && face.cost, ...states, ...counters].filter(Boolean).join(" · ")}`));
}

function boardZone(zone, entries, isMarked) {
  const alike = new Map();
  for (const entry of entries) {
    const key = JSON.stringify([nameOf(entry), STATES.map((state) => Boolean(entry[state])), entry.counters, entry.coins, isMarked(entry)]);
    alike.set(key, [...alike.get(key) ?? [], entry]);
  }
  const cards = PILES.includes(zone) ? count(entries.length, "card") : [...alike.values()].map((same) => boardCard(same[0], same.length, isMarked(same[0])));
  return el("div", {class: "zone"}, el("span", {}, capital(zone)), el("div", {}, cards));
}

function board(position, isMarked) {
  const player = (name, keys) => el("div", {class: "side"},
    el("b", {}, `Player ${name}`), el("small", {}, keys.life !== undefined ? ` ${number(keys.life)} life` : ` Turn Marker ${keys.turn_marker ?? 0}`),
    zonesOf(keys).map(([zone, entries]) => boardZone(zone, entries, isMarked)));
  return el("div", {class: "board"}, Object.entries(position.players).reverse().map(([name, keys]) => player(name, keys)),
    zonesOf(position).map(([zone, entries]) => el("div", {class: "side"}, boardZone(zone, entries, isMarked))));
}

function witness(finding) {
  const {command, file, position, game, shows, reasons} = finding.witness;
  const saved = file.split("/")[1].replace(`-${finding.kind}-`, "-");
  const quoted = command.map((word) => (word === file ? saved : /^[\w./-]+$/.test(word) ? word : `"${word.replace(/["$`\\]/g, "\\$&")}"`));
  const href = URL.createObjectURL(new Blob([JSON.stringify(game ?? position)], {type: "application/json"}));
  const entries = Object.values(position.players).flatMap((keys) => zonesOf(keys).flatMap(([, each]) => each));
  const spelt = (id) => { const entry = entries.find((each) => each.id === id); return entry ? el("b", {}, nameOf(entry)) : ["Playing ", el("b", {}, finding.card), " (", el("code", {}, id), ")"]; };
  return [el("p", {}, finding.basis),
    el("p", {class: "shows"}, shows.split("`").map((piece, place) => (place % 2 ? spelt(piece) : piece)), reasons.map((reason) => ` ${capital(withoutIds(reason))}.`), game && " This is the board at its end."),
    board(position, (entry) => entry.id === "card" || shows.includes(`\`${entry.id}\``) || [finding.card, ...finding.related].includes(nameOf(entry))),
    el("p", {}, el("a", {href, download: saved}, game ? "Save the replay" : "Save the position"), ", then run this in the same folder: ", el("code", {class: "command"}, quoted.join(" ")))];
}

// A sentence with some cards' names as links. Those that it does not mention follow it.
function linked(text, [name, ...others]) {
  if (name === undefined) return text;
  const at = text.indexOf(name);
  return at < 0 ? [linked(text, others), " ", cardLink(name)] : [text.slice(0, at), cardLink(name), linked(text.slice(at + name.length), others)];
}

function findingNode(finding) {
  const grounds = el("details", {toggle: () => grounds.children.length === 1 && grounds.append(...witness(finding))},
    el("summary", {}, finding.witness.game ? "Why, with a replay" : "Why, with a board"));
  return el("article", {class: "finding", id: `finding-${finding.rank}`, tabindex: -1},
    el("p", {}, el("span", {class: "name"}, cardLink(finding.card)), " ", kindBadge(finding.kind), badge("", STATUS_WORDS[finding.status])),
    el("p", {}, linked(finding.summary, finding.related)), grounds);
}

function showFinding(finding) {
  const node = document.getElementById(`finding-${finding.rank}`);
  node.querySelector("details").open = true;
  reveal(node);
}

function findingsSection() {
  const leading = report.findings.filter((each) => each.leads);
  const folds = Object.entries(report.kinds).map(([kind, title]) => {
    const rest = report.findings.filter((each) => !each.leads && each.kind === kind);
    return rest.length > 0 && el("details", {class: "fold"}, el("summary", {}, `${title}: ${rest.length}${leading.some((each) => each.kind === kind) ? " more" : ""}`), rest.map(findingNode));
  }).filter(Boolean);
  const nothing = report.notices.length ? "Little could be audited: see above." : folds.length ? "Nothing pressing." : "None among the cards that were understood.";
  return section("findings", "Findings", leading.length ? leading.map(findingNode) : note(nothing), folds.length > 0 && part("Other findings", folds));
}

// Each line once, with its first failed word marked, or else the whole clause that failed.
function unreadClause(clause, place, clauses) {
  const {line, nearest, text} = clause;
  if (line && clauses.findIndex((each) => each.line === line) < place) return null;
  const [start, length] = clause.word ? [clause.start, clause.word.length] : [line.toLowerCase().indexOf(text.toLowerCase()), text.length];
  return [el("p", {class: "text"}, start < 0 ? line || text : [line.slice(0, start), el("mark", {}, line.slice(start, start + length)), line.slice(start + length)]),
    nearest && note("Nearest wording that is understood: ", el("i", {}, nearest))];
}

function unreadSection() {
  const {not_understood: unread, problems, faults} = report;
  const entry = (each) => el("article", {class: "finding"}, el("p", {class: "name"}, cardLink(each.name), each.side === "opposing" && el("small", {}, " opposing")), each.clauses.map(unreadClause));
  const listed = (title, lines) => lines.length > 0 && part(title, el("ul", {}, lines.map((line) => el("li", {}, line))));
  return section("unread", "Not understood",
    note(unread.length ? `${count(unread.length, "card")} with text that was not read; the first word that failed is marked. They are left out of built decks, and never called dead.` : "Nothing: every card was read in full."),
    unread.slice(0, 3).map(entry), unread.length > 3 && el("details", {class: "fold"}, el("summary", {}, `${unread.length - 3} more`), unread.slice(3).map(entry)),
    listed("Left out of the audit", problems), listed("Not audited, through a fault in legalplay and not in the card", faults.map((each) => `${each.name}: ${each.error}`)));
}

function changesSection() {
  const changed = report.comparison;
  if (!changed) return null;
  const lines = (changes) => changes.map((each) => el("div", {class: "text"}, el("small", {}, `${each.what} `), `${each.old} → `, el("b", {}, each.new)));
  const listed = (title, items) => items.length > 0 && part(title, el("ul", {}, items.map((item) => el("li", {}, item))));
  const finding = (each) => [kindBadge(each.kind), cardLink(each.card), ` ${each.summary}`];
  const points = (share) => `${share < 0 ? "−" : "+"}${Math.abs(share * 100).toFixed(1)}`;
  const rate = (each) => [cardLink(each.name), ` ${percent(each.old)} → `, el("b", {}, percent(each.new)), ` in ${count(each.n, "game")}: ${points(each.change)} points `,
    el("small", {}, `(${points(each.low)} to ${points(each.high)}) `), each.moved ? badge("fault", "moved") : badge("", "may be luck"), !each.edited && badge("", "not edited")];
  const card = (each) => el("article", {class: "finding"}, el("p", {class: "name"}, cardLink(each.name)), lines(each.edits), each.changes.length ? lines(each.changes) : note("No figure changed."));
  const [edited, others] = [true, false].map((wanted) => changed.cards.filter((each) => each.edits.length > 0 === wanted));
  return section("changes", "Changes",
    note(`Against ${changed.old}, ${changed.same_positions ? "on the same positions and seeds, with each card in its old version" : "from its saved report: a figure counts as changed only if it left its interval"}.`),
    listed("Win rates", changed.win_rates.map(rate)),
    listed("New findings", changed.new_findings.map(finding)), listed("Findings that are gone", changed.fixed_findings.map(finding)),
    listed("Cards added", changed.added.map(cardLink)), listed("Cards removed", changed.removed),
    edited.length > 0 && part("Cards edited", edited.map(card)),
    others.length > 0 && el("details", {class: "fold"}, el("summary", {}, `Other cards whose figures changed: ${others.length}`), others.map(card)),
    !changed.cards.length && note("No card or figure changed."));
}
