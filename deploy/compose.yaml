# Ordinary copies that share one data folder, behind nginx. See docs/deploying.md.
name: tsne-playground

services:
  playground:
    build: ..
    command:
      - --allow-host=${TSNE_HOST:-localhost}
      - --prefix=${TSNE_PREFIX:-/}
    volumes:
      - data:/data
    restart: unless-stopped
    deploy:
      replicas: ${TSNE_COPIES:-2}
      resources:
        # A copy sizes its queues by these, and would otherwise count on the whole computer.
        limits:
          cpus: ${TSNE_CORES:-2}
          memory: ${TSNE_MEMORY:-4g}

  proxy:
    image: nginx:stable-alpine
    entrypoint: [nginx, -p, /tmp, -c, /deploy/nginx.conf]
    volumes:
      - .:/deploy:ro
    ports:
      - ${TSNE_PORT:-8050}:8080
    restart: unless-stopped
    depends_on:
      playground:
        condition: service_healthy
        # New copies have new addresses.
        restart: true

volumes:
  data:
