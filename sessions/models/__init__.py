from sessions.models.discord import Post, Trouble, Webhook
from sessions.models.game_session import Answer, Attendance, GameSession
from sessions.models.handout import Handout
from sessions.models.index import Bookmark, Mention, Name, Passage
from sessions.models.note import Note
from sessions.models.opposition import Pool, Prep, Threat
from sessions.models.roll import Call, Roll, Stage
from sessions.models.scene import Scene

__all__ = [
    "Answer",
    "Attendance",
    "Bookmark",
    "Call",
    "GameSession",
    "Handout",
    "Mention",
    "Name",
    "Note",
    "Passage",
    "Pool",
    "Post",
    "Prep",
    "Roll",
    "Scene",
    "Stage",
    "Threat",
    "Trouble",
    "Webhook",
]
