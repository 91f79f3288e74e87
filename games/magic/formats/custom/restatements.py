"""Tell reminder text that only restates a rule from bracketed text that says something of its own."""

import re
from functools import cache

# Each printed keyword, with the beginnings of words that its rule can hardly be stated without.
_KEYWORDS = """
absorb: prevent damage; adapt: +1/+1 counter; affinity: less cost; afflict: lose life block; afterlife: fly spirit die
aftermath: grave exile; airbend: rather owner exile; amass: army counter; amplify: reveal enter hand
annihilator: sacrific defend; ascend: bless city ten; assist: another pay player; aura swap: exchang hand
awaken: element land haste; backup: gain another counter; banding: band; bargain: enchant artifact token
battle cry: +1/+0 attack; behold: reveal hand control; bestow: aura attach; blight: -1/-1 counter
blitz: draw haste die; bloodthirst: dealt opponent counter; boast: attacked once; bolster: least tough
bushido: get block; buyback: resolv addition hand; cascade: random nonland less; casualty: sacrific power cop
champion: leave unless another; changeling: every type; choose a background: second commander; cipher: encod cop
clash: reveal win; cleave: bracket word; cloak: ward down face; collect evidence: total exile value
companion: hand outside chosen; compleated: fewer loyalty; connive: nonland draw discard; conspire: share tap cop
convoke: tap help pay; craft: transform exile; crew: vehicle total tap; cumulative upkeep: age unless
cycling: draw search discard; dash: owner haste hand; daybound: night spell; deathtouch: enough destroy kill
decayed: block sacrific; defender: attack; delve: exile pay grave; demonstrate: opponent cop; detain: activat block next
dethrone: most tied life; devoid: color; devour: counter sacrific; discover: random nonland less
disguise: ward down face; disturb: transform grave; doctor's companion: commander two; double strike: regular both first
dredge: mill draw instead; earthbend: land haste counter; echo: came since unless; embalm: zombie white cop
emerge: reduc sacrific; enchant: attach target aura; encore: cop opponent attack; endure: spirit counter
enlist: nonattack sick power; entwine: both choose all; epic: game rest cop; equip: sorcery attach
escalate: mode beyond; escape: grave cast; eternalize: zombie black cop; evoke: sacrific enter
evolve: tough greater counter; exalted: alone +1/+1; exert: untap next; exhaust: once activat; exploit: sacrific enter
explore: reveal land top; extort: lose gain pay; fabricate: servo counter; fading: fade remove upkeep
fateseal: bottom top opponent; fear: black artifact; fight: equal deal power; firebending: add combat
first strike: before combat; flanking: -1/-1 block; flash: could instant time; flashback: grave exile cast
flying: reach block fly; for mirrodin!: rebel attach; forage: food three; forecast: upkeep once
foretell: later down exile
fortify: land attach; freerunning: assassin commander; frenzy: block get; fuse: halves both; gift: promis opponent
goad: able attack; graft: move counter; gravestorm: grave cop; harmonize: grave reduc tap; haste: attack soon
haunt: haunt exile; hexproof: opponent target; hideaway: exile down look; horsemanship: except block
impending: time counter; improvise: artifact tap pay; increment: spent tough; incubate: phyrexian transform incubator
indestructible: destroy; infect: poison -1/-1; ingest: top exile; intimidate: share artifact color
investigate: clue; job select: hero attach; jump-start: discard grave; kicker: addition
landwalk: land defend block; learn: lesson outside; level up: sorcery level; lifelink: gain life damage
living metal: vehicle turn; living weapon: germ attach; madness: discard grave exile; manifest: down face
mayhem: discard grave; megamorph: down face; melee: opponent attack; menace: more two block; mentor: lesser power
mill: top library grave; miracle: drew first draw; mobilize: warrior attack; modular: die artifact counter
monstrosity: monstrous counter; more than meets the eye: convert cast; morph: down face; multikicker: time addition
mutate: human over under; myriad: cop opponent attack; nightbound: day spell; ninjutsu: unblock return
offering: sacrific differen; offspring: addition cop 1/1; outlast: sorcery counter; overload: each target
paradigm: main cop; partner: commander; partner with: library hand
persist: -1/-1 return; phasing: exist out phase
plot: later exile; poisonous: poison; populate: cop token; power-up: once reduc; proliferate: already counter kind
protection: block target dealt; prototype: keep size; provoke: untap block; prowess: noncreature +1/+1
prowl: dealt combat; rampage: beyond block; ravenous: counter draw; reach: fly; read ahead: chapter lore
rebound: upkeep exile; reconfigure: unattach attach; recover: return grave pay; regenerate: destroy instead tap
reinforce: discard counter; renown: renowned counter; replicate: paid cop; retrace: discard land; riot: choice haste
ripple: name reveal; saddle: mount total tap; scavenge: exile counter power; scry: look bottom top; shadow: shadow block
shroud: target; skulk: greater power block; sneak: unblock return; soulbond: pair; soulshift: spirit less
spectacle: lost rather life; splice: arcane add reveal; split second: stack activat; spree: more addition
squad: time cop; start your engines!: speed; station: charge tap; storm: before cop; sunburst: spent color
support: target counter; surge: teammate another; surveil: look grave top; suspect: menace block
suspend: time counter exile; teamwork: total tap; tiered: addition choose; time travel: suspend time; toxic: poison
training: greater power; trample: excess damage; transfigure: same search; transmute: same search
tribute: opponent counter; umbra armor: aura destroy; undaunted: less opponent; undying: +1/+1 return
unearth: grave haste exile; unleash: block counter; vanishing: time counter upkeep; venture into the dungeon: room
vigilance: tap; ward: unless counter; warp: later exile; waterbend: help tap; web-slinging: tapped return
wither: -1/-1
"""
# The game's other terms that cards explain: tokens, counters and batches.
_TERMS = """
blood: discard draw; clue: draw; food: gain life; gold: add; junk: exile; lander: search; map: explore
mutagen: counter; powerstone: add; role: enchant role; shard: scry draw; treasure: add; walker: zombie
finality: exile; shield: remove; stun: untap; poison: ten lose; rad: mill; historic: saga; modified: modification
devotion: devotion; party: cleric; outlaw: pirate; crime: target; expend: spend; descended: grave; phase: exist phase
prepared: cop; solve: solve; emblem: emblem; end the turn: stack; monarch: monarch draw; day: day; dungeon: room
"""
# What brackets say of no keyword: the rules of a card type or a symbol, or a consequence of the sentence before.
_EXPLANATION = (
    r"(?i)^(?:\{T\}: Add |[a-z ]{0,20}energy counter|front face up"
    r"|as (?:this|a|~) \w* ?enters(?: and after|, choose an)"
    r"|then (?:exile|shuffle) (?:this card|~)|gain the next level|for example|this (?:effect|includes|cost is paid)"
    r"|you may cast (?:either half|a legendary|one or both)|(?:transforms|melds) (?:from|with)|do both if|zero is"
    r"|(?:it|they|he|she)(?:'s|'re| is| are) (?:still|no longer|not) |mana abilities|damage (?:causes|dealt)"
    r"|piles can|a copy of|the cop(?:y|ies) become|you see all|\w+ must survive|return it only if"
    r"|that \w+ returns under|(?:the )?(?:\w+ )?(?:costs?|restrictions?|rules) still appl|you still pay)"
    r"|\} (?:can be paid|represents|is the untap|is mana from)|are card types|indefinitely"
    r"|^(?:it|they) (?:also )?loses? all other|separately|summoning sickness|works on creatures|target any one of them"
)


def _table(text: str) -> dict[str, tuple[str, ...]]:
    entries = (entry.partition(": ") for entry in re.split(r"; |\n", text.strip()))
    return {name: tuple(stems.split()) for name, _, stems in entries}


_STEMS_OF_KEYWORD = _table(_KEYWORDS)
_STEMS = _STEMS_OF_KEYWORD | _table(_TERMS)


@cache
def _term_pattern() -> re.Pattern[str]:
    names = "|".join(sorted((re.escape(name.removesuffix("e")) for name in _STEMS), key=len, reverse=True))
    return re.compile(rf"\b(?:{names})(?=(?:e|e?s|e?d|ing)?(?!\w))|(?<=[a-z])(?:cycling|walk)\b")


def printed_keyword(name: str) -> str:
    """Return the printed keyword that a name, such as "Protection from red" or "Islandwalk", is a form of, or ""."""
    words = re.sub(r"^.*(cycling)\b|^.*walk\b", lambda form: form[1] or "landwalk", name.lower()).split()
    starts = (" ".join(words[:size]) for size in range(len(words), 0, -1))
    return next((start for start in starts if start in _STEMS_OF_KEYWORD), "")


def restates(term: str, reminder: str) -> bool:
    """Say whether a reminder has at least half the telltale words of a term's rule."""
    stems = _STEMS.get(term, ())
    found = sum(bool(re.search(rf"(?<![a-z]){re.escape(stem)}", reminder.lower())) for stem in stems)
    return bool(stems) and 2 * found >= len(stems)


def is_restatement(before: str, reminder: str) -> bool:
    return bool(re.search(_EXPLANATION, reminder)) or explains_a_term(before, reminder)


def explains_a_term(before: str, reminder: str) -> bool:
    if re.match(r"\{[^{}]*\} (?:can be paid|represents|is )", reminder):
        return True
    terms = {"landwalk" if term == "walk" else term for term in _term_pattern().findall(before.lower())}
    return any(restates(term, reminder) or restates(f"{term}e", reminder) for term in terms)
