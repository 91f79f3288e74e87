const games = report.games;
const UNRATED = {
  "never used": "the bot never used it", "too few games": "it was hardly ever drawn",
  "in no deck": "no deck had it", "not understood": "its text was not understood",
};

// An interval on a scale that is centred on 50% and holds every rate, with a line at the average.
const REACH = games && Math.max(0.2, ...[...report.cards, ...games.color_pairs, ...games.decks].map((each) => Math.abs((each.win_rate?.share ?? 0.5) - 0.5)));
function intervalBar(figure, average) {
  const at = (share) => Math.min(Math.max(0.5 + (share - 0.5) / (2 * REACH), 0), 1) * 100;
  return el("span", {class: "interval", role: "img", "aria-label": range(figure), title: range(figure)},
    el("i", {class: "average", style: `left:${at(average)}%`}),
    el("i", {class: "span", style: `left:${at(figure.low)}%;width:${at(figure.high) - at(figure.low)}%`}),
    el("i", {class: "dot", style: `left:${at(figure.share)}%`}));
}

const rateColumns = (average) => [
  {title: "Games won", style: "number", value: (each) => each.win_rate?.share, show: (each) => shareCell(each.win_rate)},
  {title: "Likely range", style: "range", value: (each) => each.win_rate?.low, show: (each) => [intervalBar(each.win_rate, average), el("small", {class: "below"}, range(each.win_rate))]},
];

function lengths() {
  const turns = Object.entries(games.games_by_turns).map(([turn, many]) => [Number(turn), many]);
  const width = Math.max(2, 2 * Math.ceil(turns.at(-1)[0] / 24));
  const bands = new Map();
  for (const [turn, many] of turns) bands.set(Math.ceil(turn / width), (bands.get(Math.ceil(turn / width)) ?? 0) + many);
  const most = Math.max(...bands.values());
  return part(`Game length, in both players' turns: median ${games.turns.median}`, [...bands].map(([band, many]) =>
    el("div", {class: "bar"}, el("span", {}, `${(band - 1) * width + 1}–${band * width}`), el("div", {}, el("i", {class: "playable", style: `width:${(100 * many) / most}%`})), el("span", {}, number(many)))));
}

function matchUps() {
  const names = [...new Set(games.match_ups.map((each) => each.deck))];
  const cell = (deck, against) => {
    const figure = games.match_ups.find((each) => each.deck === deck && each.against === against)?.win_rate;
    return figure ? shaded(figure.share, shareCell(figure), el("small", {class: "below"}, range(figure))) : "–";
  };
  return part("Match-ups: games won by the deck on the left", scrolling("Match-ups", grid(["", ...names], names.map((deck) => [deck, ...names.map((other) => cell(deck, other))]))));
}

function gamesSection() {
  if (!games) return null;
  const rated = report.cards.filter((card) => card.win_rate).sort((a, b) => b.win_rate.low - a.win_rate.low);
  const stopped = games.endings.unknown ?? 0;
  const teams = (title, items) => items.length > 0 && part(title, sortable([{title: "Deck", style: "name", value: (each) => capital(each.name)}, ...rateColumns(0.5)], items));
  const unrated = Object.entries(UNRATED).map(([reason, why]) => {
    const names = report.cards.filter((card) => card.unrated === reason).map((card) => cardLink(card.name));
    return names.length > 0 && el("details", {class: "fold"}, el("summary", {}, `Not rated, since ${why}: ${names.length}`), el("p", {}, joined(names)));
  });
  return section("games", "Win rates",
    el("p", {}, `The bot played ${count(games.played, "game")} against itself: ${number(games.finished)} to the end, and ${number(stopped)} until unread text stopped them.`,
      games.first_player && [" The player who began won ", shareOf(games.first_player, "game"), "."]),
    el("p", {class: "notice"}, games.trust),
    stopped > 0 && el("details", {class: "fold"}, el("summary", {}, "The text that stopped games"), el("ul", {}, Object.entries(games.stopped_by).map(([text, many]) => el("li", {}, `${text}: ${count(many, "game")}`)))),
    games.turns && columnsOf(
      part("Each card, in the games in which it was drawn", note(`The average card won ${percent(games.average_card?.share)}, shown by the line.`),
        sortable([nameColumn, ...rateColumns(games.average_card?.share), {title: "Played when drawn", style: "number wide", value: (card) => card.cast.share, show: (card) => percent(card.cast.share)}], rated), unrated),
      el("div", {}, teams(`By ${words.color} pair`, games.color_pairs), teams("By deck", games.decks), games.match_ups.length > 0 && matchUps(), lengths())));
}
