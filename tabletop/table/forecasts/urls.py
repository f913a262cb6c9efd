from django.urls import path

from tabletop.table.forecasts import dice_page

urlpatterns = [path("t/<slug:campaign_id>/dice/", dice_page.page, name="dice")]
