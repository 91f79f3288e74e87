const findingsOf = (name) => report.findings.filter((each) => each.card === name || each.related.includes(name));
const spellNamed = (name) => table.spells.find((each) => each.name === name);
// With --against, an opposing card may share its name with an audited one.
const creatureNamed = (name) => creatures.find((each) => each.name === name && each.text === known.get(name).text);
const isStuck = (card) => card.playable?.share === 0;

function badgesOf(card) {
  const kinds = new Set(report.findings.filter((each) => each.card === card.name).map((each) => each.kind));
  return [...[...kinds].map((kind) => ["fault", report.kinds[kind]]), !card.understood && ["unread", "not understood"],
    card.unrated === "never used" && ["unread", "never used by the bot"], isStuck(card) && !kinds.has("dead-card") && !kinds.has("no-user") && ["", "needs a set-up"]].filter(Boolean);
}

// The other cards, under what the removal does to the creature. Those that it does not answer are folded.
function byGrade(others, gradeWith) {
  return Object.entries(GRADES).map(([grade, [style, , label]]) => {
    const names = others.filter((other) => gradeWith(other) === grade).map((other) => cardLink(other.name));
    return names.length > 0 && el("details", {class: "fold", open: ANSWERS.includes(grade) && ""},
      el("summary", {}, el("i", {class: `swatch ${style}`}), `${capital(label)}: ${names.length}`), el("p", {}, joined(names)));
  });
}

function interactions(card) {
  const [spell, creature] = [spellNamed(card.name), creatureNamed(card.name)];
  const stoppers = Object.keys(card.fails_to ?? {});
  const stops = report.cards.filter((other) => card.name in other.fails_to).map((other) => cardLink(other.name));
  return [
    part("What it hits",
      spell ? [el("p", {}, `It answers ${answeredOf(spell).length} of ${count(creatures.length, words.creature)}${spell.only_when ? `, when they are ${spell.only_when}` : ""}.`), byGrade(creatures, (other) => gradeOf(spell, other))]
        : note(card.playable === undefined ? "It is an opposing card, so this was not tried." : `It was not found to remove any ${words.creature}.`),
      stops.length > 0 && el("p", {}, "As a response, it stopped ", joined(stops), ".")),
    part("What answers it",
      creature && [el("p", {}, `It is answered by ${answeredBy(creature).length} of ${count(table.spells.length, "removal card")}.`), byGrade(table.spells, (other) => gradeOf(other, creature))],
      !creature && card.size && note(report.against ? `Only the ${words.creature}s of ${report.against} were tried as victims. Swap the two files to see what answers this one.` : "It has no size of its own, so removal was not tried on it."),
      card.fails && el("p", {}, "While it was being played, the opponent held a response that stops it in ", shareOf(card.fails, "attempt"),
        stoppers.length > 0 && [": ", joined(stoppers.map(cardLink))], "."),
      !creature && !card.size && !card.fails && note("No response was tried against it.")),
    (spell || creature) && showInTable && el("p", {}, action("Show it in the removal table", () => showInTable(card.name))),
  ];
}

function whenPlayable(card) {
  if (!card.playable) return card.playable === null && part("Playable when", note("Every answer depends on text that was not understood."));
  const staged = {true: " It can be played on a board that is set up for it.", false: " Nor could it be played on the boards that were set up for it, though they do not cover every situation."};
  const option = (each) => el("p", {}, capital(each.name), each.zone !== "hand" && each.zone !== "play" && ` from the ${each.zone}`, each.text && el("small", {}, ` “${each.text}”`), ": ",
    each.usable ? shareOf(each.usable, "hand") : "not tried");
  return [
    part("Playable when", el("p", {}, "It could be played in ", shareOf(card.playable, "dealt hand"), ".", staged[card.playable_when_staged],
      card.late_reason && card.playable.share < 0.5 && ` The usual reason on turn ${report.turns.at(-1)}: ${withoutIds(card.late_reason)}.`,
      card.unknown_positions > 0 && ` In ${number(card.unknown_positions)} more, unread text left it open.`), obstacleBars([card]),
    card.plays && el("p", {}, `It can usually be played in ${count(card.plays.median, "way")}, counting targets and modes, and in at most ${number(card.plays.most)} on any board tried.`)),
    card.options.length > 0 && part("How often each option can be used", card.options.map(option)),
    card.users && part(`Can be used by ${count(card.users.length, words.creature)}`, el("p", {}, joined(card.users.map(cardLink)))),
  ];
}

function showCard(name) {
  const card = known.get(name);
  const panel = document.querySelector("dialog");
  const findings = findingsOf(name);
  const unread = report.not_understood.find((each) => each.name === name);
  const title = el("h2", {id: "panel-title", tabindex: -1}, name);
  panel.replaceChildren(el("div", {class: "top"}, title, el("button", {class: "plain", click: () => panel.close()}, "Close")), el("div", {class: "body"},
    note([card.printed_cost, card.type, card.size, card.rarity].filter(Boolean).join(" · ")), card.text && el("p", {class: "text rules"}, card.text),
    unread && part("Not understood", unread.clauses.map(unreadClause)),
    findings.length > 0 && part("Findings", findings.map((each) => el("p", {}, kindBadge(each.kind), each.card !== name && [cardLink(each.card), ": "], `${each.summary} `, action("See why", () => showFinding(each))))),
    games && card.playable !== undefined && part("Win rate", card.win_rate ? el("p", {}, "When it was drawn, its player won ", shareOf(card.win_rate, "game"), `, and played it in ${percent(card.cast.share)} of them. The average card won ${percent(games.average_card.share)}.`)
      : note(`Not rated, since ${UNRATED[card.unrated]}.`)),
    interactions(card), whenPlayable(card)));
  if (!panel.open) panel.showModal();
  panel.scrollTop = 0;
  title.focus();
}

function cardsSection() {
  const answers = (card) => { const spell = spellNamed(card.name); return spell && answeredOf(spell).length; };
  const answered = (card) => { const creature = creatureNamed(card.name); return creature && answeredBy(creature).length; };
  const outOf = (title, value, whole) => ({title, style: "number wide", value, show: (card) => (value(card) === undefined ? "" : [number(value(card)), el("small", {}, ` of ${whole}`)])});
  const list = sortable([
    {...nameColumn, show: (card) => [cardLink(card.name), " ", badgesOf(card).map(([style, label]) => badge(style, label))]},
    {title: capital(words.color), style: "wide", value: (card) => card.color},
    {title: "Cost", style: "number", value: (card) => card.cost},
    games && {title: "Games won", style: "number", value: (card) => card.win_rate?.share, show: (card) => shareCell(card.win_rate)},
    {title: "Hands playable", style: "number", value: (card) => card.playable?.share, show: (card) => shareCell(card.playable)},
    {title: "Otherwise it usually", style: "wide", value: (card) => OBSTACLES[Object.keys(card.blocked_by)[0]]},
    table.spells.length > 0 && outOf(`${capital(words.creature)}s it answers`, answers, creatures.length),
    table.spells.length > 0 && !report.against && outOf("Removal that answers it", answered, table.spells.length),
    report.cards.some((card) => card.users) && {title: "Users", style: "number wide", value: (card) => card.users?.length},
    {title: "Most ways to play it", style: "number wide", value: (card) => card.plays?.most, show: (card) => (card.plays ? number(card.plays.most) : "–")},
  ].filter(Boolean), report.cards, 400);
  const input = ({target}) => list.keep((card) => matches(target.value, [card.name, card.type, card.color, card.rarity, card.text, ...badgesOf(card).map(([, label]) => label)].join(" ")));
  return section("cards", "Cards", note("Choose a card for what it hits, what answers it and when it can be played."),
    el("div", {class: "controls"}, el("input", {type: "search", placeholder: "Name, type, rarity, text or badge", "aria-label": "Filter the cards", input})), list);
}
