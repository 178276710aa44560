name: brainhub

x-brainhub: &brainhub
  image: brainhub
  pull_policy: never
  init: true
  restart: unless-stopped
  stop_grace_period: 40s # Longer than BRAINHUB_SHUTDOWN_SECONDS.
  cap_drop: [ALL]
  env_file: .env
  environment:
    BRAINHUB_URL: https://${BRAINHUB_DOMAIN:?}
    BRAINHUB_SECRET_KEY: ${BRAINHUB_SECRET_KEY:?}
    DATABASE_URL: postgresql://postgres:${POSTGRES_PASSWORD:?}@postgres:5432/brainhub
    REDIS_URL: redis://:${VALKEY_PASSWORD:?}@valkey:6379/0
    BRAINHUB_S3_URL: http://s3:8333
    BRAINHUB_S3_BUCKET: brainhub
    BRAINHUB_S3_ACCESS_KEY: brainhub
    BRAINHUB_S3_SECRET_KEY: ${BRAINHUB_S3_SECRET_KEY:?}
    FORWARDED_ALLOW_IPS: "*" # No port of `web` is published, so only Caddy reaches it.
  volumes:
    - home:/data
    - cache:/cache
  depends_on:
    migrate: { condition: service_completed_successfully }

services:
  caddy:
    image: caddy:2
    restart: unless-stopped
    ports: ["80:80", "443:443", "443:443/udp"]
    environment:
      BRAINHUB_DOMAIN: ${BRAINHUB_DOMAIN:?}
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

  migrate:
    <<: *brainhub
    build: { context: .., dockerfile: deploy/Dockerfile }
    pull_policy: build
    command: [migrate]
    restart: "no"
    depends_on:
      postgres: { condition: service_healthy }
      valkey: { condition: service_healthy }
      s3: { condition: service_healthy }

  web:
    <<: *brainhub
    command: [web, --host, 0.0.0.0]
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/readyz', timeout=4)"]
      start_period: 5m

  worker:
    <<: *brainhub
    command: [worker]

  scheduler:
    <<: *brainhub
    command: [scheduler]

  postgres:
    image: pgvector/pgvector:pg18
    restart: unless-stopped
    command: [postgres, -c, max_connections=200]
    shm_size: 256mb
    environment:
      POSTGRES_DB: brainhub
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    volumes:
      - postgres:/var/lib/postgresql
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, postgres]
      interval: 5s
      start_period: 1m

  valkey:
    image: valkey/valkey:9
    restart: unless-stopped
    command: [valkey-server, --save, "", --maxmemory-policy, noeviction, --requirepass, "${VALKEY_PASSWORD:?}"]
    environment:
      REDISCLI_AUTH: ${VALKEY_PASSWORD:?}
    healthcheck:
      test: [CMD-SHELL, "valkey-cli ping | grep -q PONG"]
      interval: 5s

  s3:
    image: chrislusf/seaweedfs:4.18
    restart: unless-stopped
    command: [server, -s3, -ip=s3, -ip.bind=0.0.0.0, -master.telemetry=false, -master.volumeSizeLimitMB=1024]
    environment: # With these keys, the first upload creates the bucket.
      AWS_ACCESS_KEY_ID: brainhub
      AWS_SECRET_ACCESS_KEY: ${BRAINHUB_S3_SECRET_KEY:?}
    volumes:
      - files:/data
    healthcheck:
      test: [CMD, wget, -qO, /dev/null, "http://127.0.0.1:8333/healthz"]
      interval: 10s
      start_period: 2m

volumes:
  cache:
  certificates:
  files:
  home:
  postgres:
