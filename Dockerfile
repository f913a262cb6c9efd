FROM python:3.11-slim AS build
RUN pip install --no-cache-dir uv
ENV UV_PROJECT_ENVIRONMENT=/opt/tabletop UV_COMPILE_BYTECODE=1 UV_NO_CACHE=1
WORKDIR /source
COPY pyproject.toml uv.lock ./
RUN uv sync --frozen --no-dev --no-install-project
COPY . .
RUN uv sync --frozen --no-dev --no-editable

FROM python:3.11-slim
RUN useradd --uid 1000 --no-create-home tabletop && install -d -o tabletop -m 700 /data
COPY --from=build /opt/tabletop /opt/tabletop
# The container's own address is no use in an invite link.
ENV PATH=/opt/tabletop/bin:$PATH TABLETOP_DATA_DIR=/data TABLETOP_LAN_URL=""
USER tabletop
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=8s --start-period=60s \
  CMD ["python", "-c", "import http.client as h; c = h.HTTPConnection('127.0.0.1', 8000); c.request('GET', '/healthz'); assert c.getresponse().status == 200"]
CMD ["tabletop", "serve", "--host", "0.0.0.0", "--port", "8000"]
