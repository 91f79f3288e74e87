"""The tags that have one fixed spelling. Others are made from a card's own words, as `name:...` is."""

ACTION_ACTIVATE = "action:activate"
ACTION_TRIGGER = "action:trigger"

ARRIVED_THIS_TURN = "arrived:this turn"

BATTLE_OPPOSED = "battle:opposed"

FACING_UP = "facing:up"

HAS_STATIC = "speaks:static"
HAS_TRIGGER = "speaks:trigger"

MARK_ADDS_NOTHING_TO_TEAM_POWER = "mark:adds nothing to team power"
MARK_CANNOT_BE_HEALED = "mark:cannot be healed"
MARK_CANNOT_DRAW = "mark:cannot draw"
MARK_CANNOT_ENTER_PLAY = "mark:cannot enter play"
MARK_CANNOT_FIGHT_A_MENTAL_POWER_BATTLE = "mark:cannot fight a mental power battle"
MARK_CANNOT_PAY_A_HAND_COST = "mark:cannot pay a hand cost"
MARK_PAYS_ANY_HAND_COST = "mark:pays any hand cost"
MARK_CANNOT_WIN_BATTLE_REWARDS = "mark:cannot win battle rewards"
MARK_CAN_BLOCK_2_TEAMS = "mark:can block 2 teams"
MARK_ENTERS_INJURED = "mark:enters injured"
MARK_FIGHTS_A_MENTAL_POWER_BATTLE = "mark:fights a mental power battle"
MARK_NO_HAND_LIMIT = "mark:has no hand limit"
MARK_ONLY_DEPLOYED = "mark:can only be deployed"
MARK_SKIPS_THE_BATTLE_PHASE = "mark:skips the battle phase"
MARK_SKIPS_THE_ORGANIZATION_PHASE = "mark:skips the organization phase"
MARK_SKIPS_THE_SHOWDOWN = "mark:skips the showdown"
MARK_TAKES_NO_SHOWDOWN_DAMAGE = "mark:takes no showdown damage"
MARK_TRACKED = "mark:tracked"

ORIGIN_NINJA = "origin:ninja"

PLACE_BACK = "place:back"
PLACE_HEAD = "place:head"

OPEN_TO_OPPONENT = "plays:for the opponent"
PLAYS_ELSEWHERE = "plays:elsewhere"

SIDE_ATTACKING = "side:attacking"
SIDE_BLOCKING = "side:blocking"

STATUS_HEALTHY = "status:healthy"
STATUS_INJURED = "status:injured"

TEAM_ALONE = "team:alone"

TEXT_BORROWED = "text:borrowed"
TEXT_NEGATED = "text:negated"
TEXT_NONE = "text:none"
TEXT_REPLACED = "text:replaced"
TEXT_VALID = "text:valid"

TRAIT_AMBUSH = "trait:ambush"
TRAIT_COUNTER = "trait:counter"
TRAIT_DESPERATION = "trait:desperation"
TRAIT_GROWTH = "trait:growth"
TRAIT_MASTERY = "trait:mastery"
TRAIT_NON_UNIQUE = "trait:non-unique"
TRAIT_PERMANENT = "trait:permanent"
TRAIT_PERMANENT_X = "trait:permanent (x)"
TRAIT_PLATOON = "trait:platoon"
TRAIT_REINFORCEMENT = "trait:reinforcement"
TRAIT_SQUAD = "trait:squad"
TRAIT_SURGE = "trait:surge"

TYPE_CLIENT = "type:client"
TYPE_EFFECT = "type:effect"
TYPE_JUTSU = "type:jutsu"
TYPE_MISSION = "type:mission"
TYPE_NINJA = "type:ninja"

ZONE_BATTLEFIELD = "zone:battlefield"
ZONE_CHAKRA = "zone:chakra"
ZONE_DECK = "zone:deck"
ZONE_HAND = "zone:hand"
ZONE_PLAY = "zone:play"
ZONE_PLAYER = "zone:player"
ZONE_REINFORCEMENTS = "zone:reinforcements"
ZONE_REWARDS = "zone:rewards"
ZONE_STACK = "zone:stack"
ZONE_VILLAGE = "zone:village"
