from bayes_app.navigation import navigate

navigate()
