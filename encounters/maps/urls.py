from django.urls import path, re_path

from encounters.maps import props, thumbnails, views

urlpatterns = [
    re_path(
        r"^map/tiles/(?P<folder>\w+)/(?P<name>\d{1,2}-\d{1,6}-\d{1,6})\.jpg$", views.tile, name="map-tile"
    ),
    path("map/props/<slug:key>.webp", props.picture, name="prop-picture"),
    path("map/props/<slug:props>/picture/", props.upload_picture, name="upload-prop-picture"),
    path("map/thumbnail.jpg", thumbnails.thumbnail, name="map-thumbnail"),
    path("map/uploads/", views.begin_upload, name="map-uploads"),
    path("map/uploads/<slug:key>/", views.upload, name="map-upload"),
]
