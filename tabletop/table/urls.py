from django.urls import path

from tabletop.table import backdrops, joining, lobby, manual, page

urlpatterns = [
    path("", lobby.home, name="home"),
    path("new/", lobby.new_campaign, name="new-campaign"),
    path("new/<slug:key>/", lobby.new_adventure, name="new-adventure"),
    path("join/<slug:secret>/", joining.invite, name="invite"),
    path("seat/<slug:secret>/", joining.personal_link, name="personal-link"),
    path("sign-out/", joining.sign_out, name="sign-out"),
    path("rules/<slug:system>/", manual.rules, name="rules"),
    path("manual/<path:name>/", manual.page, name="manual"),
    path("t/<slug:campaign_id>/", page.table, name="table"),
    path("t/<slug:campaign_id>/backdrop/", backdrops.upload, name="upload-backdrop"),
    path("t/<slug:campaign_id>/backdrop/<slug:key>.webp", backdrops.picture, name="backdrop"),
    path("t/<slug:campaign_id>/leave/", joining.leave_seat, name="leave-seat"),
    path("t/<slug:campaign_id>/delete/", lobby.delete_campaign, name="delete-campaign"),
]
