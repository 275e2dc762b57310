# One machine: an HTTPS proxy, the app, a worker and Postgres. docs/deployment.md has the steps.
name: deltaread

# Docker's default would let a log grow until it fills Postgres's disk.
x-rotated: &rotated
  driver: local

x-deltaread: &deltaread
  build: ..
  logging: *rotated
  init: true
  restart: unless-stopped
  env_file: .env
  environment:
    DATABASE_URL: postgresql://deltaread:${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}@postgres/deltaread
    DELTAREAD_URL: https://${SITE_NAME:?Set SITE_NAME in .env}
    DELTAREAD_SECRET_KEY: ${DELTAREAD_SECRET_KEY:?Set DELTAREAD_SECRET_KEY in .env}
    # Only the proxy publishes a port, so every request comes from it.
    DELTAREAD_TRUSTED_PROXIES: uniquelocal
  volumes:
    - data:/data
    - ${BACKUP_FOLDER:-backups}:/backups
  depends_on:
    postgres:
      condition: service_healthy
  stop_grace_period: 40s

services:
  app:
    <<: *deltaread
    command: [serve, --no-jobs]

  worker:
    <<: *deltaread
    command: [worker, --port, '3000']

  postgres:
    image: postgres:15
    logging: *rotated
    restart: unless-stopped
    environment:
      POSTGRES_USER: deltaread
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
      POSTGRES_INITDB_ARGS: --data-checksums
    # Postgres would otherwise log a failed statement's values, which can be a patient's text.
    command: [postgres, -c, log_error_verbosity=terse, -c, log_min_error_statement=panic]
    shm_size: 256m
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, deltaread]
      interval: 5s
      retries: 20

  proxy:
    image: caddy:2
    logging: *rotated
    restart: unless-stopped
    environment:
      SITE_NAME: ${SITE_NAME}
      SITE_TLS: ${SITE_TLS:-internal}
    ports:
      - '80:80'
      - '443:443'
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - ./certificates:/certificates:ro
      - caddy:/data
    depends_on:
      - app

volumes:
  data:
  backups:
  postgres:
  caddy:
