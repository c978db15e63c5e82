apiVersion: v1
kind: Service
metadata:
  name: warden
spec:
  selector:
    app.kubernetes.io/name: warden
  ports:
    - { name: http, port: 8765 }
---
# One replica, and never two at once: the store has one owner.
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: warden
spec:
  serviceName: warden
  replicas: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: warden
  template:
    metadata:
      labels:
        app.kubernetes.io/name: warden
    spec:
      serviceAccountName: warden
      # The Service would set WARDEN_PORT and the like.
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 1000
        runAsGroup: 1000
        fsGroup: 1000
        # Otherwise each start would open the private files to the group.
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: warden
          image: warden
          ports:
            - { name: http, containerPort: 8765 }
          # Keys of providers and forges, and WARDEN_STORE_URL for Postgres.
          envFrom:
            - secretRef: { name: warden-env, optional: true }
          # None asks /readyz, which fails while the daemon is degraded: it would then be cut off or killed just when
          # you need it to say what is wrong. Alert on /readyz instead.
          startupProbe:
            httpGet: { path: /healthz, port: http }
            periodSeconds: 2
            timeoutSeconds: 5
            failureThreshold: 300
          readinessProbe:
            httpGet: { path: /healthz, port: http }
            periodSeconds: 5
            timeoutSeconds: 5
          # Ten minutes, which leaves time for a repair with the daemon stopped.
          livenessProbe:
            httpGet: { path: /healthz, port: http }
            periodSeconds: 30
            timeoutSeconds: 10
            failureThreshold: 20
          resources:
            requests: { cpu: 100m, memory: 256Mi }
            limits: { cpu: "2", memory: 2Gi }
          securityContext:
            allowPrivilegeEscalation: false
            capabilities: { drop: [ALL] }
            readOnlyRootFilesystem: true
          volumeMounts:
            - { name: data, mountPath: /data }
            - { name: tmp, mountPath: /tmp }
            - { name: config, mountPath: /etc/warden }
      volumes:
        - { name: tmp, emptyDir: {} }
        - name: config
          configMap: { name: warden-config }
  # Also with Postgres: output and unsaved work are here. It must be a block device, not NFS.
  volumeClaimTemplates:
    - metadata:
        name: data
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: { storage: 20Gi }
