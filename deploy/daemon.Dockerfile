# From a built checkout: docker build --file deploy/daemon.Dockerfile --tag warden .
ARG BASE=node:22-bookworm-slim

FROM ${BASE} AS modules
WORKDIR /opt/warden
COPY package.json ./
COPY deploy deploy
# The native modules. A build with no network brings them in deploy/node_modules.
RUN if [ -d deploy/node_modules ]; then mv deploy/node_modules .; else \
      apt-get update && apt-get install -y --no-install-recommends g++ make python3 && \
      npm pkg delete devDependencies scripts && npm install --no-audit --no-fund; \
    fi

FROM ${BASE}
RUN command -v git && command -v tmux || { \
      apt-get update && \
      apt-get install -y --no-install-recommends ca-certificates git openssh-client procps tmux && \
      rm -rf /var/lib/apt/lists/*; \
    }
COPY --from=modules /opt/warden/node_modules /opt/warden/node_modules
COPY apps/cli/package.json /opt/warden/apps/cli/
COPY apps/cli/bin /opt/warden/apps/cli/bin
COPY apps/cli/dist /opt/warden/apps/cli/dist
COPY apps/web/dist /opt/warden/apps/web/dist
COPY LICENSE deploy/entrypoint.sh /opt/warden/
RUN ln -s /opt/warden/apps/cli/bin/warden.js /usr/bin/warden && mkdir /data && chown 1000:1000 /data

USER 1000:1000
ENV HOME=/data/home WARDEN_DATA_DIR=/data/warden WARDEN_ADDR=0.0.0.0:8765 LANG=C.UTF-8
VOLUME /data
EXPOSE 8765
# Whether it answers, and not whether it is healthy: a degraded daemon must stay up to say what is wrong.
HEALTHCHECK --interval=10s --timeout=10s --start-period=60s CMD ["warden", "daemon", "status"]
CMD ["/bin/sh", "/opt/warden/entrypoint.sh"]
