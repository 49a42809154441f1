return { path = "C:\games" }
