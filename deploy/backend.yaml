# The token backend. Put your own issuer in place of id.example.com.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: arena-backend
spec:
  replicas: 3
  selector:
    matchLabels: {app: arena-backend}
  template:
    metadata:
      labels: {app: arena-backend}
      annotations: {prometheus.io/scrape: "true", prometheus.io/port: "9090"}
    spec:
      automountServiceAccountToken: false
      terminationGracePeriodSeconds: 45
      containers:
        - name: backend
          image: netcode-backend
          args:
            - --json
            - --key-file=/keys/backend
            - --protocol-id=0x6172656e61
            - --jwks-url=https://id.example.com/.well-known/jwks.json
            - --issuer=https://id.example.com/
            - --audience=arena
            - --allocator=https://agones-allocator.agones-system.svc
            - --allocator-cert=/allocator-client/tls.crt
            - --allocator-key=/allocator-client/tls.key
            - --allocator-ca=/allocator-ca/tls-ca.crt
            - --namespace=$(NAMESPACE)
            - --fleet=arena
            - --match-size=2
            - --store=valkey://arena-store:6379
            - --listen=:8443
            - --tls-cert=/tls/tls.crt
            - --tls-key=/tls/tls.key
            - --metrics-listen=:9090
          env:
            - name: NAMESPACE
              valueFrom: {fieldRef: {fieldPath: metadata.namespace}}
            - name: NETCODE_STORE_PASSWORD
              valueFrom: {secretKeyRef: {name: arena-store, key: password}}
          ports:
            - {name: https, containerPort: 8443}
            - {name: metrics, containerPort: 9090}
          # A new pod gets no players until it can use the store and the allocator, so a bad setting stops a rollout.
          startupProbe:
            httpGet: {path: /readyz, port: https, scheme: HTTPS}
            timeoutSeconds: 3
            periodSeconds: 3
            failureThreshold: 40
          # An outage of either hits all replicas at once. They must stay in the service, to tell players when to try again.
          readinessProbe:
            httpGet: {path: /healthz, port: https, scheme: HTTPS}
          livenessProbe:
            httpGet: {path: /healthz, port: https, scheme: HTTPS}
          lifecycle:
            # It goes on serving until the load balancer has stopped sending to it.
            preStop: {sleep: {seconds: 5}}
          resources:
            requests: {cpu: 250m, memory: 128Mi}
            limits: {memory: 512Mi}
          securityContext:
            runAsNonRoot: true
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: keys, mountPath: /keys, readOnly: true}
            - {name: tls, mountPath: /tls, readOnly: true}
            - {name: allocator-client, mountPath: /allocator-client, readOnly: true}
            - {name: allocator-ca, mountPath: /allocator-ca, readOnly: true}
      volumes:
        - {name: keys, secret: {secretName: arena-keys}}
        - {name: tls, secret: {secretName: arena-backend-tls}}
        - {name: allocator-client, secret: {secretName: allocator-client.default}}
        - {name: allocator-ca, secret: {secretName: allocator-tls-ca}}
---
apiVersion: v1
kind: Service
metadata:
  name: arena-backend
spec:
  type: LoadBalancer
  externalTrafficPolicy: Local # so that the backend sees each caller's own address
  selector: {app: arena-backend}
  ports:
    - {name: https, port: 443, targetPort: https}
