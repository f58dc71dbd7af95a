ARG BASE=python:3.12-slim

FROM ${BASE} AS build
RUN python3 -m venv /opt/nounsense
WORKDIR /source
COPY . .
RUN /opt/nounsense/bin/pip install --no-cache-dir --constraint constraints.txt .

FROM ${BASE}
RUN useradd --uid 10001 --no-create-home --shell /usr/sbin/nologin nounsense \
    && install -d -o nounsense -g nounsense /data
COPY --from=build /opt/nounsense /opt/nounsense
ENV PATH=/opt/nounsense/bin:$PATH \
    XDG_DATA_HOME=/data \
    NOUNSENSE_HOST=0.0.0.0 \
    NOUNSENSE_PORT=8000
USER 10001:10001
WORKDIR /data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=5s --start-period=60s CMD ["python3", "-c", \
    "import http.client, os, sys; c = http.client.HTTPConnection('127.0.0.1', int(os.environ['NOUNSENSE_PORT']), timeout=4); c.request('GET', '/health/ready'); sys.exit(c.getresponse().status != 200)"]
CMD ["nounsense", "serve"]
