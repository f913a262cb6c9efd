"""Middleware for what goes out: compression, downloads, and the words for a database that is away."""

import logging
from collections.abc import AsyncIterator, Iterator
from typing import cast

from asgiref.sync import sync_to_async
from django.core.handlers.asgi import ASGIRequest
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.http.response import HttpResponseBase
from django.middleware.gzip import GZipMiddleware
from django.utils.deprecation import MiddlewareMixin

logger = logging.getLogger(__name__)

NOT_SAVED = "The server could not save that. Check the table, then try again."


class Delivery(GZipMiddleware):
    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        if response.get("Content-Type", "").startswith(("text/", "application/json")):
            response = super().process_response(request, response)
        # Under ASGI, Django reads the whole of a plain iterator into memory before it sends any.
        streamed = isinstance(response, StreamingHttpResponse) and response
        if streamed and not streamed.is_async and isinstance(request, ASGIRequest):
            streamed.streaming_content = _one_by_one(cast("Iterator[bytes]", streamed.streaming_content))
        return response


async def _one_by_one(chunks: Iterator[bytes]) -> AsyncIterator[bytes]:
    fetch = sync_to_async(lambda: next(chunks, None))
    while (chunk := await fetch()) is not None:
        yield chunk


class DatabaseAway(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if not isinstance(exception, OperationalError | InterfaceError):
            return None
        logger.error("The database failed on %s %r: %s", request.method, request.path, exception)
        words = "The server cannot reach its database. Try again." if request.method == "GET" else NOT_SAVED
        return HttpResponse(words, status=503, content_type="text/plain; charset=utf-8")
