from django.urls import path

from werewolf.table import views

app_name = "table"
urlpatterns = [
    path("", views.home, name="home"),
    path("new/", views.open_table, name="open"),
    path("<slug:table_id>/", views.table_page, name="table"),
    path("<slug:table_id>/do/", views.do, name="do"),
    path("<slug:table_id>/poll/", views.poll, name="poll"),
    path("<slug:table_id>/settings/", views.house_rules, name="settings"),
    path("<slug:table_id>/qr.svg", views.qr_code, name="qr"),
    path("<slug:table_id>/deal.json", views.proof_of_deal, name="deal"),
]
