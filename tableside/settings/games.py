"""The one table of games. A row names the record that each layer keeps of one edition."""

GAMES = [
    {
        "game": "campaigns.games.GRIMWILD",
        "sheets": "characters.grimwild.game.SHEETS",
        "sessions": "sessions.grimwild.game.SESSION_RULES",
        "demo": "tableside.demo.grimwild.play",
    },
    {
        "game": "campaigns.games.GRIMWILD_CE",
        "sheets": "characters.grimwild.game.SHEETS",
        "sessions": "sessions.grimwild.game.COMMUNITY_RULES",
        "demo": "tableside.demo.community.play",
    },
    {
        "game": "campaigns.games.FREEDOM",
        "sheets": "characters.freedom.game.SHEETS",
        "sessions": "sessions.freedom.game.SESSION_RULES",
        "demo": "tableside.demo.freedom.play",
    },
]
