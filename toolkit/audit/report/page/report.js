function header() {
  const tile = (value, label) => el("div", {}, el("b", {}, number(value)), el("span", {}, label));
  document.title = `Audit of ${report.name}${report.against ? ` against ${report.against}` : ""}`;
  return el("header", {},
    el("div", {}, el("h1", {}, document.title), el("p", {}, `${capital(report.game)} · seed ${report.seed}`)),
    el("div", {class: "tiles"}, tile(report.cards.length, "cards"), tile(report.cards.filter((card) => !card.understood).length, "not understood"),
      tile(report.findings.filter((each) => each.leads).length, "findings to act on"), games && tile(games.played, "games")));
}

const sections = [
  changesSection(), findingsSection(), unreadSection(), gamesSection(), removalSection(), shapeSection(), playabilitySection(), cardsSection(),
  section("assumptions", "Assumptions", el("ul", {}, report.assumptions.map((each) => el("li", {}, each)))),
].filter(Boolean);
document.body.append(header(), el("nav", {}, sections.map((each) => el("a", {href: `#${each.id}`}, each.dataset.title))),
  el("main", {}, report.notices.map((notice) => el("p", {class: "notice"}, notice)), sections),
  el("dialog", {"aria-labelledby": "panel-title", click: ({target}) => target.tagName === "DIALOG" && target.close()}));
