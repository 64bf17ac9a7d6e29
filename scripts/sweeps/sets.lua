local sizes = require("lib.sizes")

---@type Procedure
return {
  about = "Roll one pool of sweeps into action sets and scrap. It changes nothing; `jump` rolls for the whole crew.",
  inputs = {
    { name = "sweeps", type = "integer", min = 1, default = data.travel.usual_sweeps },
    { name = "acuity", type = "integer", min = 0, default = 0 },
    { name = "focus", type = "integer", min = 0, default = 0 },
    { name = "name", type = "text", about = "Who is rolling, for the roll's label.", optional = true },
  },
  run = function(input)
    local label = input.name and "sets: " .. input.name or "sets"
    local sets, scrap = {}, 0
    for _, size in ipairs(dice.sets(input.sweeps, data.downtime.sides, label)) do
      if size > 1 then
        sizes.add(sets, size)
      else
        scrap = scrap + 1
      end
    end

    if #sets < input.acuity and #sets > 0 and scrap > 0 then
      sizes.add(sets, table.remove(sets) + 1)
      scrap = scrap - 1
      log.say("Acuity %d: a scrap die joins the smallest set.", input.acuity)
    elseif #sets < input.acuity and #sets == 0 and scrap > 1 then
      sets, scrap = { 2 }, scrap - 2
      log.say("Acuity %d: two scrap dice make a pair.", input.acuity)
    end
    if #sets > 0 and sets[1] <= input.focus and scrap > 0 then
      sets[1], scrap = sets[1] + 1, scrap - 1
      log.say("Focus %d: a scrap die joins the largest set.", input.focus)
    end
    return { action_sets = #sets, largest = sets[1] or 0, scrap = scrap, sizes = sets }
  end,
}
