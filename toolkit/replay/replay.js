"use strict";
const byId = (id) => document.getElementById(id);
const { frames, piles, texts, folded } = JSON.parse(byId("data").textContent);
const opened = new Map();
let at = 0;

function element(tag, text, ...children) {
  const made = document.createElement(tag);
  made.textContent = text;
  made.append(...children);
  return made;
}

function card([id, name, status], named) {
  const made = element("div", "", element("b", name), element("small", id), element("small", status));
  made.className = "card";
  made.classList.toggle("tapped", /\btapped\b/.test(status));
  made.classList.toggle("named", named.has(id));
  made.tabIndex = 0;
  made.onmouseenter = made.onfocus = () => (byId("text").textContent = Object.hasOwn(texts, name) ? texts[name] : name);
  return made;
}

function zone(key, name, objects, named) {
  const pile = element("div", "", ...objects.map((each) => card(each, named)));
  pile.className = "pile";
  const made = element("details", "", element("summary", `${name} (${objects.length})`), pile);
  made.open = opened.get(key) ?? !folded.includes(name);
  made.ontoggle = () => opened.set(key, made.open);
  return made;
}

const isShown = (frame) => byId("passes").checked || frame.move !== "pass";

function decision(frame) {
  if (frame.ending) return `The game is over: ${frame.ending}.`;
  const asked = `${frame.player ?? "Chance"}: ${frame.question ?? frame.kind}. Legal moves: ${frame.count}.`;
  return frame.move === null ? `${asked} The saved game stops here.` : `${asked} Chosen: ${frame.move}`;
}

function show(index) {
  at = Math.max(0, Math.min(frames.length - 1, index));
  const frame = frames[at];
  const named = new Set((frame.move ?? "").split(/[\s,:=[\]]+/));
  byId("step").value = at;
  byId("moment").textContent = `Step ${at + 1} of ${frames.length}: turn ${frame.turn}, ${frame.active}'s ${frame.phase.replaceAll("_", " ")}`;
  byId("decision").textContent = decision(frame);
  const sections = frame.players.map((player) => {
    const zones = Object.entries(player.zones).filter(([, pile]) => piles[pile].length);
    const shown = zones.map(([name, pile]) => zone(`${player.name} ${name}`, name, piles[pile], named));
    return element("section", "", element("h2", `${player.name}: ${player.status}`), ...shown);
  });
  if (piles[frame.stack].length) {
    sections.splice(1, 0, element("section", "", zone("stack", "stack, top first", piles[frame.stack].toReversed(), named)));
  }
  byId("board").replaceChildren(...sections);
  let from = at;
  while (from > 0 && !isShown(frames[from - 1])) from--;
  const events = frames.slice(from, at + 1).flatMap((each) => each.events);
  byId("events").replaceChildren(...events.map((text) => element("li", text)));
}

function move(way) {
  let index = at + way;
  while (frames[index] && frames[index + way] && !isShown(frames[index])) index += way;
  show(index);
}

function turn(way) {
  const wanted = way > 0 ? frames[at].turn + 1 : frames[Math.max(at - 1, 0)].turn;
  const index = frames.findIndex((frame) => frame.turn >= wanted);
  show(index < 0 ? frames.length - 1 : index);
}

const keys = { ArrowLeft: () => move(-1), ArrowRight: () => move(1), ArrowUp: () => turn(-1), ArrowDown: () => turn(1) };
[byId("back").onclick, byId("next").onclick, byId("earlier-turn").onclick, byId("later-turn").onclick] = Object.values(keys);
document.onkeydown = (event) => {
  if (event.target !== byId("step") && !event.altKey && Object.hasOwn(keys, event.key)) {
    event.preventDefault();
    keys[event.key]();
  }
};
byId("step").max = frames.length - 1;
byId("step").oninput = (event) => show(Number(event.target.value));
byId("passes").onchange = () => show(at);
show(0);
