"""Rewordings of text about Teams, which settle what the grammar could not tell from one phrase."""

_VERB = r"(?:gets?|gains?|cannot|can|must|wins?|receives?|gives?|is|are|has|uses?|skips?|becomes?|performs?)"
_RESULT = r"(?:Victory|Defeat|Defeated|Draw|draws)"
_WITH = r"(?:with|that (?:includes?|has|have|contains?))"
_NAME = r'"[^"]*"'
TEAM_REWORDINGS = (
    # With nothing after them to say which, these are the Team that was last spoken of, and its Head.
    (rf"\b([Tt])he Team(?=[.,]|$|'s| {_VERB} | during )", r"\1hat Team"),
    (rf"(?<=, )the Head Ninja(?= {_VERB} )", "its Head Ninja"),
    (r"(?<=with )the Head Ninja(?=[.,]|$)", "its Head Ninja"),
    (rf"\b([Tt])he ((?:[Aa]ttacking|[Bb]locking|[Bb]locked) Team)(?=[.,]|$|'s| {_VERB} | during | and )", r"\1hat \2"),
    (rf"(\bTeams? {_WITH}) Ninjas with different Symbols", r"\1 2 or more different Symbols"),
    # "Teams with A and B" have both, and a Ninja in the same Team as A and B is with both.
    (rf'(\bsame Team (?:as|with) )(?={_NAME} and ")', r"\1both "),
    (rf'(\bTeams? {_WITH} )(?={_NAME} and ")', r"\1both "),
    (rf'(\bTeams? {_WITH} )(?=(?:{_NAME},? ){{2,3}}and ")', r"\1all of "),
    # An offer that changes a result, or spares its Damage, comes before the Damage and so is no trigger.
    (
        rf"\b((?:If|When|Each time) [^,.]*{_RESULT}[^.]*?, you (?:can|may) [^.]*)\. In that case, "
        rf"(?=[^.]*(?:(?:becomes|considered|treated)[^.]*{_RESULT}|not receive (?:any )?Damage(?:\.|$))"
        r"|negate (?:the|that|all) Damage)",
        r"\1 so that ",
    ),
    # What is said of the Damage is a standing rule, but what follows it is a trigger.
    (
        rf"\b((?:If|When) [^,.]*{_RESULT}[^,.]*, )"
        r"((?:negate|reduce|increase)[^.]* Damage[^.]*)\. (?:Then|In that case), ",
        r"\1\2. \1",
    ),
)
