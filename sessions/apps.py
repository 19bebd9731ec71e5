from django.apps import AppConfig


class SessionsConfig(AppConfig):
    name = "sessions"
    # Django's own sign-in sessions have the label "sessions".
    label = "game_sessions"

    def ready(self) -> None:
        from campaigns.log import feed
        from sessions.freedom import game as freedom
        from sessions.grimwild import game as grimwild
        from sessions.rolls.cards import RollCards

        feed.draw_cards_with(RollCards())
        grimwild.install()
        freedom.install()
