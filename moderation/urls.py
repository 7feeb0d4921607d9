from django.urls import path

from moderation.views import dashboard, members, record, reports, sanctions, threads

app_name = "moderation"
urlpatterns = [
    path("p/<slug:post_id>/report/", reports.report_post, name="report_post"),
    path("p/<slug:post_id>/reported/", reports.reported, name="reported"),
    path("t/<slug:thread_id>/hide/", threads.hide_thread, name="hide_thread"),
    path("t/<slug:thread_id>/cancel-game/", threads.cancel_game, name="cancel_game"),
    path("record/", record.record, name="record"),
    path("record/<slug:sanction_id>/appeal/", record.appeal, name="appeal"),
    path("bench/", dashboard.dashboard, name="dashboard"),
    path("bench/log/", dashboard.log, name="log"),
    path("bench/reports/<slug:report_id>/", reports.report, name="report"),
    path("bench/reports/<slug:report_id>/open/", reports.open_secrets, name="open_secrets"),
    path("bench/reports/<slug:report_id>/pictures/<slug:picture_id>/", reports.picture, name="picture"),
    path("bench/measures/", dashboard.sanctions, name="sanctions"),
    path("bench/measures/<slug:sanction_id>/", sanctions.sanction, name="sanction"),
    path("bench/measures/<slug:sanction_id>/lift/", sanctions.lift_sanction, name="lift"),
    path("bench/measures/<slug:sanction_id>/decide/", sanctions.decide, name="decide"),
    path("bench/members/", members.members, name="members"),
    path("bench/members/<slug:persona_id>/", members.member, name="member"),
    path("bench/members/<slug:persona_id>/spammer/", members.remove_spammer, name="remove_spammer"),
    path("bench/threads/", threads.hidden_threads, name="hidden_threads"),
    path("bench/threads/<slug:thread_id>/", threads.hidden_thread, name="hidden_thread"),
    path("bench/people/", members.people, name="people"),
    path("bench/people/<slug:persona_id>/", members.change_right, name="change_right"),
]
