from django.urls import include, path

from tabletop.table.evening import views

campaign_urls = [
    path("log.md", views.download_log, name="download-log"),
    path("handouts/<slug:handout>/pictures/", views.upload_picture, name="upload-handout-picture"),
    path("handouts/<slug:handout>/pictures/<slug:key>.webp", views.picture, name="handout-picture"),
]

urlpatterns = [path("t/<slug:campaign_id>/", include(campaign_urls))]
