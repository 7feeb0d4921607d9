from django import template

from werewolf.operations import outbox_trouble

register = template.Library()
register.simple_tag(outbox_trouble.current, name="mail_trouble")
