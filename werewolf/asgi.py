import os

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "werewolf.settings")
django.setup(set_prefix=False)

from werewolf.operations.gateway import site  # noqa: E402

application = site(sockets="werewolf.sockets.application")
