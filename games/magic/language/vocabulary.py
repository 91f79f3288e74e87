"""The game's closed lists of words, in lower case."""


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


COLORS = {"white": "W", "blue": "U", "black": "B", "red": "R", "green": "G"}
SUPERTYPES = words("basic legendary ongoing snow world")
PERMANENT_TYPES = ("artifact", "battle", "creature", "enchantment", "land", "planeswalker")
CARD_TYPES = (*PERMANENT_TYPES, "instant", "kindred", "sorcery")
BASIC_LAND_TYPES = {"plains": "W", "island": "U", "swamp": "B", "mountain": "R", "forest": "G"}

ARTIFACT_TYPES = words("""
    attraction blood bobblehead book clue contraption equipment food fortification gold incubator infinity junk lander
    map mutagen powerstone spacecraft stone treasure vehicle vibranium
""")
ENCHANTMENT_TYPES = words("aura background cartouche case class curse plan role room rune saga shard shrine")
LAND_TYPES = words("""
    cave desert forest gate island lair locus mine mountain plains planet power-plant sphere swamp tower town urza's
""")
PLANESWALKER_TYPES = words("""
    ajani aminatou angrath arlinn ashiok bahamut basri bolas calix chandra comet dack dakkon daretti davriel dellian
    dihada domri dovin ellywick elminster elspeth estrid freyalise garruk gideon grist guff huatli jace jared jaya
    jeska kaito karn kasmina kaya kiora koth liliana lolth lukka minsc mordenkainen nahiri narset niko nissa nixilis
    oko quintorius ral rowan saheeli samut sarkhan serra sivitri sorin szat tamiyo tasha teferi teyo tezzeret tibalt
    tyvar ugin urza venser vivien vraska vronos will windgrace wrenn xenagos yanggu yanling zariel
""")
SPELL_TYPES = words("adventure arcane lesson omen trap")
CREATURE_TYPES = words("""
    advisor aetherborn alien ally angel antelope ape archer archon armadillo army artificer assassin assembly-worker
    astartes atog aurochs avatar azra badger balloon barbarian bard basilisk bat bear beast beaver beeble beholder
    berserker bird bison blinkmoth boar bringer brushwagg camarid camel capybara caribou carrier cat centaur child
    chimera citizen cleric clown cockatrice construct coward coyote crab crocodile c'tan custodes cyberman cyclops
    dalek dauthi demigod demon deserter detective devil dinosaur djinn doctor dog dragon drake dreadnought drix drone
    druid dryad dwarf echidna efreet egg elder eldrazi elemental elephant elf elk employee eternal eye faerie ferret
    fish flagbearer fox fractal frog fungus gamer gamma gargoyle germ giant giraffe gith glimmer gnoll gnome goat
    goblin god golem gorgon graveborn gremlin griffin guest hag halfling hamster harpy hedgehog hellion hero hippo
    hippogriff homarid homunculus horror horse human hydra hyena illusion imp incarnation inhuman inkling inquisitor
    insect jackal jellyfish juggernaut kangaroo kavu kirin kithkin knight kobold kor kraken kree llama lamia lammasu
    leech lemur leviathan lhurgoyf licid lizard lobster manticore masticore mercenary merfolk metathran minion
    minotaur mite mole monger mongoose monk monkey moogle moonfolk mount mouse mutant myr mystic nautilus necron
    nephilim nightmare nightstalker ninja noble noggle nomad nymph octopus ogre ooze orb orc orgg otter ouphe ox
    oyster pangolin peasant pegasus pentavite performer pest phelddagrif phoenix phyrexian pilot pincher pirate plant
    platypus porcupine possum praetor primarch prism processor qu rabbit raccoon ranger rat rebel reflection rhino
    rigger robot rogue sable salamander samurai sand saproling satyr scarecrow scientist scion scorpion scout
    sculpture seal serf serpent servo shade shaman shapeshifter shark sheep shi'ar siren skeleton skrull skunk slith
    sliver sloth slug snail snake soldier soltari sorcerer spawn specter spellshaper sphinx spider spike spirit
    splinter sponge spy squid squirrel starfish surrakar survivor symbiote synth tentacle tetravite thalakos thopter
    thrull tiefling toy treefolk trilobite triskelavite troll turtle tyranid unicorn utrom vampire varmint vedalken
    villain volver wall walrus warlock warrior weasel weird werewolf whale wizard wolf wolverine wombat worm wraith
    wurm yeti zombie zubera
""") | {"time lord"}
SUBTYPES_OF = {
    "artifact": ARTIFACT_TYPES,
    "battle": words("siege"),
    "creature": CREATURE_TYPES,
    "enchantment": ENCHANTMENT_TYPES,
    "instant": SPELL_TYPES,
    "kindred": CREATURE_TYPES,
    "land": LAND_TYPES,
    "planeswalker": PLANESWALKER_TYPES,
    "sorcery": SPELL_TYPES,
}
SUBTYPES = frozenset[str]().union(*SUBTYPES_OF.values())

# The keywords that text looks for in other objects.
KEYWORDS = (
    *sorted(words("""
        awaken banding bestow blitz cascade changeling convoke cycling dash deathtouch decayed defender devoid disturb
        echo embalm eternalize exalted fading fear flanking flash flashback flying forestwalk foretell freerunning
        haste hexproof horsemanship indestructible infect intimidate islandwalk kicker lifelink madness menace modular
        morph mountainwalk mutate persist phasing plainswalk prowess reach shadow shroud skulk suspend swampwalk toxic
        trample undying unearth vigilance ward warp wither
    """)),
    "double strike",
    "first strike",
)  # fmt: skip

_SMALL_NUMBERS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen"
    " eighteen nineteen twenty"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
NUMBERS = {word: value for value, word in enumerate(_SMALL_NUMBERS.split())} | {
    f"{tens}-{unit}".removesuffix("-zero"): 10 * times + more
    for times, tens in enumerate(_TENS.split(), 2)
    for more, unit in enumerate(_SMALL_NUMBERS.split()[:10])
}

_IRREGULAR_PLURALS = {
    "child": "children",
    "cyclops": "cyclopes",
    "fungus": "fungi",
    "hero": "heroes",
    "homunculus": "homunculi",
    "locus": "loci",
    "mouse": "mice",
    "ox": "oxen",
    "pegasus": "pegasi",
}
_OWN_PLURALS = words("""
    aetherborn astartes aurochs bison custodes drix eldrazi elk equipment fish jellyfish kavu kithkin kor merfolk
    moonfolk myr plains samurai sheep spacecraft squid starfish treefolk zubera
""")


def plural(noun: str) -> str:
    if noun in _OWN_PLURALS:
        return noun
    if noun in _IRREGULAR_PLURALS:
        return _IRREGULAR_PLURALS[noun]
    if noun.endswith(("lf", "rf")):
        return noun[:-1] + "ves"
    if noun.endswith("y") and noun[-2] not in "aeiou":
        return noun[:-1] + "ies"
    return noun + ("es" if noun.endswith(("s", "x", "ch", "sh")) else "s")


def split_type_line(line: str) -> tuple[frozenset[str], frozenset[str], frozenset[str]]:
    """Return the supertypes, card types and subtypes of a type line."""
    printed = line.lower().replace("’", "'").replace("tribal", "kindred").replace("time lord", "time_lord").split()
    found = frozenset(word.replace("_", " ") for word in printed if word.strip("—–-/"))
    return found & SUPERTYPES, found.intersection(CARD_TYPES), found.difference(SUPERTYPES, CARD_TYPES, ("token",))
