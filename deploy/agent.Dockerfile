# For --runtime docker and kubernetes: docker build --tag warden-agent - < deploy/agent.Dockerfile
# Add your projects' toolchains here, or name a base that has them. It needs Node 22.19 or later for Pi.
ARG BASE=node:22-bookworm-slim
FROM ${BASE}

ARG PACKAGES="bash ca-certificates curl git procps ripgrep"
RUN [ -z "$PACKAGES" ] || { \
      apt-get update && apt-get install -y --no-install-recommends $PACKAGES && rm -rf /var/lib/apt/lists/*; \
    }

# The versions that warden is tested with.
ARG HARNESSES="@anthropic-ai/claude-code@2.1.358 @earendil-works/pi-coding-agent@1.10.0 @openai/codex@0.177.3"
RUN [ -z "$HARNESSES" ] || { npm install --global --no-audit --no-fund $HARNESSES && npm cache clean --force; }

# All that warden itself needs of an image.
RUN node --version && git --version

ENV DISABLE_AUTOUPDATER=1 LANG=C.UTF-8
USER 1000:1000
