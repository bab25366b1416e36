# docker compose -f deploy/compose.yaml up --build
name: bayes-explorer

services:
  # Each replica is also named in nginx.conf.
  app1: &replica
    build: ..
    restart: unless-stopped
  app2: *replica

  nginx:
    image: nginx:stable-alpine
    ports:
      - "8080:8080"
    volumes:
      - ./nginx.conf:/etc/nginx/nginx.conf:ro
    # nginx looks the replicas up once, so it restarts when Compose replaces one.
    depends_on:
      app1: &ready
        condition: service_healthy
        restart: true
      app2: *ready
    restart: unless-stopped
