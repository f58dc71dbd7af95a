# echo "POSTGRES_PASSWORD=$(openssl rand -hex 24)" > .env
# docker compose up --build --scale api=3
name: nounsense

services:
  # The one published port. It spreads requests over the replicas.
  proxy:
    image: nginxinc/nginx-unprivileged:1.28-alpine
    ports: ["${NOUNSENSE_HOST:-127.0.0.1}:${NOUNSENSE_PORT:-8000}:8080"]
    configs: [{ source: proxy, target: /etc/nginx/conf.d/default.conf }]
    networks: [front]
    depends_on: { api: { condition: service_healthy } }
    restart: unless-stopped

  api:
    build: .
    environment:
      NOUNSENSE_DATABASE_URL: postgresql+psycopg://nounsense@database/nounsense
      PGPASSWORD: &password ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in a .env file}
      NOUNSENSE_API_KEY: ${NOUNSENSE_API_KEY:-}
      NOUNSENSE_CORS_ORIGINS: ${NOUNSENSE_CORS_ORIGINS:-}
      NOUNSENSE_WORKERS: ${NOUNSENSE_WORKERS:-1}
    deploy: { replicas: 2 }
    networks: [front, private]
    depends_on: { database: { condition: service_healthy } }
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    stop_grace_period: 30s
    restart: unless-stopped

  database:
    image: postgres:17-alpine
    environment:
      POSTGRES_USER: nounsense
      POSTGRES_PASSWORD: *password
    volumes: ["database:/var/lib/postgresql/data"]
    networks: [private]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, nounsense]
      interval: 2s
      retries: 30
    restart: unless-stopped

networks:
  front:
  private: { internal: true }

volumes:
  database:

configs:
  proxy:
    content: |
      resolver 127.0.0.11 valid=5s;  # Docker's own name server, which lists every replica
      upstream api {
        zone api 64k;
        least_conn;
        server api:8000 resolve max_fails=0;
        keepalive 64;
      }
      server {
        listen 8080;
        access_log off;
        client_max_body_size 0;  # the service has the limit, and its own error for it
        location / {
          proxy_pass http://api;
          proxy_http_version 1.1;
          proxy_request_buffering off;
          proxy_set_header Connection "";
          proxy_set_header Host $$http_host;
        }
      }
