from django.apps import AppConfig


class PushConfig(AppConfig):
    name = "werewolf.push"
    periodic_jobs = {"werewolf.push.outbox.deliver": 5}

    def ready(self) -> None:
        from allauth.account.signals import password_changed, password_set
        from django.contrib.auth.signals import user_logged_in, user_logged_out

        from forum.notifications import notified
        from werewolf.push import devices, outbox

        notified.connect(outbox.queue)
        user_logged_out.connect(devices.end_on_log_out)
        user_logged_in.connect(devices.end_for_previous_user)
        password_changed.connect(devices.keep_after_new_password)
        password_set.connect(devices.keep_after_new_password)
