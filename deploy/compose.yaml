# DOCKER_GID=$(stat -c %g /var/run/docker.sock) docker compose --file deploy/compose.yaml up --detach --build
name: warden

services:
  warden:
    image: warden
    build:
      context: ..
      dockerfile: deploy/daemon.Dockerfile
      args: [BASE]
    restart: unless-stopped
    ports: ["127.0.0.1:${WARDEN_PORT:-8765}:8765"]
    environment:
      # Each is passed on only if it is set.
      WARDEN_STORE_URL:
      ANTHROPIC_API_KEY:
      OPENAI_API_KEY:
      GITHUB_TOKEN:
    volumes:
      - data:/data
      - ./config.yaml:/etc/warden/config.yaml:ro
      # Whoever can use this socket is root on the machine. No run gets it.
      - ${DOCKER_SOCKET:-/var/run/docker.sock}:/var/run/docker.sock
    group_add: ["${DOCKER_GID:?set it to the group of the Docker socket}"]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

  # With --profile postgres, and WARDEN_STORE_URL=postgres://warden:PASSWORD@postgres/warden.
  postgres:
    profiles: [postgres]
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: warden
      POSTGRES_PASSWORD:
    volumes: ["postgres:/var/lib/postgresql/data"]

volumes:
  data:
  postgres:
