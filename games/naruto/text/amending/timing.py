"""Rewordings of text that says when something is done. Each must keep the meaning."""

_START = r"the (?:beginning|start) of your turn"
_DEEDS = "draw|discard|move|place|put|heal|give|remove|reveal|look"
_ORDER = rf"(?=(?:if [^,]*, )?(?:you (?:can|may) )?(?:{_DEEDS}) (?![^.]*instead))"
_NORMAL_DRAW = r"When you would make your normal draw, you can \1 instead"

TIMING_REWORDINGS = (
    (
        rf"At {_START}, you (?:can|may) skip (?:your (?:normal )?draw|drawing a card)"
        r"(?:\. In that case,| to| and) ([^.]*)",
        _NORMAL_DRAW,
    ),
    (
        rf"Instead of drawing (?:a|1) card (?:at {_START}|during your Start Phase), you (?:can|may) ([^.]*)",
        _NORMAL_DRAW,
    ),
    (rf"At {_START}, instead of drawing(?: (?:a|1) card)?, you (?:can|may) ([^.]*)", _NORMAL_DRAW),
    (rf"At {_START}, you (?:can|may) ([^.]*) instead of drawing(?: (?:a|1) card)?(?=\.|$)", _NORMAL_DRAW),
    (
        r"^((?:Valid: |Effect: )?(?:When|At the) [^,.]*)\. (If|It|You|Draw)\b",
        lambda found: f"{found[1]}, {found[2].lower()}",
    ),
    (r"\b(is applied|resolves?|is resolved) successfully\b", r"\1"),
    (r"(your opponent's (?:next )?(?:turn|\w+ Phase), (?:if|when|each time)) they\b", r"\1 your opponent"),
    (
        r"(When this \w+ is (?:put in play|deployed)), if it was (?:put in play|deployed) "
        r"((?:by|due to|from) [^,]*,(?:[^.]|\. (?:In that case|Then),)*\.?)$",
        r"\1 \2",
    ),
    (r"( (?:during )?this turn)( and its effect is applied)", r"\2\1"),
    (r"\b(?:is|are) (?:about|going) to (?=be |receive |leave |draw |win )", "would "),
    (r"is deployed or (?=put in play (?:from|by|due to) )", "is deployed or is "),
    (r",? (?:for any reason|by any means|in any way(?! you))(?=,)", ""),
    (
        r"^((?:Valid: |Effect: )?)During (your(?: opponent's)?|the) End Phase, " + _ORDER,
        r"\1At the start of \2 End Phase, ",
    ),
    (r"^((?:Valid: |Effect: )?)During (your(?: opponent's)?) Start Phase, " + _ORDER, r"\1At the start of \2 turn, "),
    (r"(^|\. |: )On (your(?: opponent's)? turn, )", r"\1During \2"),
    (r"\bonce (?:during|in) (?:each|a|every) turn\b", "once per turn"),
    (r"\.? \((?:Only|Limit:?) once (?:per|a) turn\.?\)\.?", ". This effect can only be used once per turn."),
    (r"(When this Mission(?: card)?)'s effect is applied(?=,? (?:and|or) (?:at|when|it) )", r"\1 is put in play"),
    (r"(\bnot [^,.]*) yet\b", r"\1"),
    (r"\b(is|was) changed to injured status (?=(?:by|due to) this )", r"\1 injured "),
    (
        r"\bnegate (?:(that (?:Jutsu|Mission)(?: card)?)'s effect"
        r"|the effect of (that (?:Jutsu|Mission)(?: card)?))(?! text)",
        r"negate \1\2",
    ),
    (r"(?<=cards) (?:left|remaining) (?=in )", " "),
    (r"\b(put in play|deploy|play|use) either (?=\"[^\"]*\"(?:,| or| and/or))", r"\1 "),
    (
        r"When(?= this Ninja is injured, (?:it|this Ninja) (?:gets [+-]|cannot )"
        r"(?![^.]*\b(?:turn|coins?|permanently)\b))",
        "While",
    ),
    (
        r"(\b(?:When|If|time) [^,.]*\bdraws? (?:a|1|this) card) at the (?:start|beginning) of (your|their) turn,",
        r"\1 for \2 turn,",
    ),
    (
        r"(?<=\. )Once per turn, (when [^.]*)\.?$",
        lambda found: f"W{found[1][1:]}. This effect can only be used once per turn.",
    ),
    (r"^((?:Valid: |Effect: )?)(?:Each|Every) turn, (the first time [^,]*),", r"\1\2 each turn,"),
    (
        r"((?:uses|becomes the user of) [^,.]*), after (?:its|the|that Jutsu(?: card)?'s) effect is applied,",
        r"\1 and its effect is applied,",
    ),
    (r"\bis no longer\b", "is not"),
    (
        r"\b(?:you|your opponent) no longer (?:ha(?:ve|s)|controls?)\b",
        lambda found: found[0].replace("no longer", "do not"),
    ),
    (r"(?<=coins) (?:left|remaining)(?=,| on )", ""),
    (r"\bWhen all (?:of )?(?:the )?(\S+ )?coins are removed from", r"When the last \1coin is removed from"),
    (r"(?<=, this Ninja is )also (?=discarded|removed|moved|injured|healed)", ""),
    (r"\bsuccessfully (?=deploy|appl|resolve)", ""),
)
