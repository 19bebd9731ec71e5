from django.apps import AppConfig


class SessionsConfig(AppConfig):
    name = "sessions"
    # Django's own sign-in sessions have the label "sessions".
    label = "game_sessions"

    def ready(self) -> None:
        from campaigns import feed
        from sessions.cards import Drawer
        from sessions.freedom import setup as freedom
        from sessions.grimwild import setup as grimwild

        feed.draw_cards_with(Drawer())
        grimwild.install()
        freedom.install()
