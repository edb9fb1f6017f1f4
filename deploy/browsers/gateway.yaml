# The gateway. Put your own names in place of game.example.com and gateway.example.com.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: arena-gateway
spec:
  # A browser's offer and its UDP must reach the same pod. For more players, add gateways with addresses of their own.
  replicas: 1
  strategy: {type: Recreate}
  selector:
    matchLabels: {app: arena-gateway}
  template:
    metadata:
      labels: {app: arena-gateway}
      annotations: {prometheus.io/scrape: "true", prometheus.io/port: "9090"}
    spec:
      automountServiceAccountToken: false
      containers:
        - name: gateway
          image: netcode-backend
          command: [/netcode, gateway]
          args:
            - --json
            - --voucher-key-file=/voucher/key
            - --origin=https://game.example.com
            - --udp=:8443
            - --public=gateway.example.com
            - --listen=:8443
            - --tls-cert=/tls/tls.crt
            - --tls-key=/tls/tls.key
            - --metrics-listen=:9090
          ports:
            - {name: https, containerPort: 8443}
            - {name: webrtc, containerPort: 8443, protocol: UDP}
            - {name: metrics, containerPort: 9090}
          readinessProbe:
            httpGet: {path: /healthz, port: https, scheme: HTTPS}
          livenessProbe:
            httpGet: {path: /healthz, port: https, scheme: HTTPS}
            initialDelaySeconds: 10
          resources:
            requests: {cpu: "1", memory: 256Mi}
            limits: {memory: 1Gi}
          securityContext:
            runAsNonRoot: true
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: voucher, mountPath: /voucher, readOnly: true}
            - {name: tls, mountPath: /tls, readOnly: true}
      volumes:
        - {name: voucher, secret: {secretName: arena-voucher}}
        - {name: tls, secret: {secretName: arena-gateway-tls}}
---
apiVersion: v1
kind: Service
metadata:
  name: arena-gateway
spec:
  type: LoadBalancer
  externalTrafficPolicy: Local # so that the gateway sees each caller's own address
  selector: {app: arena-gateway}
  ports:
    - {name: https, port: 443, targetPort: https}
    - {name: webrtc, port: 8443, targetPort: webrtc, protocol: UDP}
