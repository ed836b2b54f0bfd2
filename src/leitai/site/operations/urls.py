"""The route that Prometheus reads."""

from django.urls import path

from leitai.site.operations import monitoring

urlpatterns = [path("metrics", monitoring.metrics, name="metrics")]
