everyone: { projects: 1 }
plans:
  pro: { projects: 10 }
  team: { projects: 50, storage_gb: { each: 10 } }
  enterprise: { projects: true, audit_log: true }
addOns:
  sso: { sso: true }
