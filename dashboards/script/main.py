from geocordon.dashboards import script

script.draw()
