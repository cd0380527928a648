# Debian rather than Alpine: Temporal's worker needs glibc.
FROM node:24-trixie-slim AS base
WORKDIR /app

FROM base AS build
COPY package.json package-lock.json ./
RUN npm ci --include=dev --ignore-scripts
COPY . .
# The chmod is for checkouts that only their owner can read.
RUN npm run build \
  && npm prune --omit=dev --ignore-scripts \
  && chmod -R a+rX package.json dist

FROM base
# Temporal's worker checks TLS against the system's certificates, not Node's.
RUN apt-get update \
  && apt-get install -y --no-install-recommends ca-certificates \
  && rm -rf /var/lib/apt/lists/*
COPY --from=build /app/package.json ./
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/dist dist
# A new volume takes the owner and mode of the folder that it covers. Other images' users read /secrets.
RUN ln -s /app/dist/src/cli/main.js /usr/local/bin/billhook \
  && install -d -o node -g node -m 700 /data \
  && install -d -o node -g node -m 755 /secrets
ENV NODE_ENV=production BILLHOOK_DATA_DIR=/data
USER node
EXPOSE 3000 3001
ENTRYPOINT ["billhook"]
CMD ["serve"]
