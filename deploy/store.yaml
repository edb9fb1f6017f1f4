# The Valkey server in which the backend's replicas share seats and rates. A managed Valkey or Redis can take its place.
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: arena-store
spec:
  serviceName: arena-store
  replicas: 1
  selector:
    matchLabels: {app: arena-store}
  template:
    metadata:
      labels: {app: arena-store}
    spec:
      automountServiceAccountToken: false
      securityContext: {runAsNonRoot: true, runAsUser: 999, fsGroup: 999}
      containers:
        - name: valkey
          image: valkey/valkey:9
          command: [valkey-server]
          # A seat is on the disk before its player hears of it. When memory is full, the seats that have gone unused for longest
          # are forgotten. Most are of matches that have ended, and a store that kept them all would refuse every player.
          args: [--dir, /data, --appendonly, "yes", --appendfsync, always, --maxmemory, 256mb, --maxmemory-policy, volatile-lru, --requirepass, $(PASSWORD)]
          env:
            - name: PASSWORD
              valueFrom: {secretKeyRef: {name: arena-store, key: password}}
          ports:
            - {name: valkey, containerPort: 6379}
          readinessProbe:
            tcpSocket: {port: valkey}
          resources:
            requests: {cpu: 100m, memory: 256Mi}
            limits: {memory: 768Mi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: data, mountPath: /data}
  volumeClaimTemplates:
    - metadata: {name: data}
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: {storage: 2Gi}
---
apiVersion: v1
kind: Service
metadata:
  name: arena-store
spec:
  clusterIP: None
  selector: {app: arena-store}
  ports:
    - {name: valkey, port: 6379}
---
# Whoever can write to the store decides where players are sent.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: arena-store
spec:
  podSelector:
    matchLabels: {app: arena-store}
  ingress:
    - from:
        - podSelector:
            matchLabels: {app: arena-backend}
