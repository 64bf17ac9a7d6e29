local course = require("lib.course")
local plots = require("lib.plots")
local tanks = require("lib.tanks")
local voyage = require("lib.voyage")
local worlds = require("lib.worlds")

---@type Procedure
return {
  about = "Buy a plot to a populated world, and spare the navigator's check.",
  inputs = {
    course.destination,
    plots.distance,
    worlds.port_input,
    {
      name = "populated",
      type = "boolean",
      about = "Whether anybody lives at the destination.",
      default = function(input)
        return not (input.to and map.loaded()) or ((map.world(input.to) or {}).population or 0) > 0
      end,
    },
  },
  run = function(input)
    voyage.expect_normal_space()
    plots.expect_in_range(input.distance)
    if not worlds.services(input.port).plots then
      run.refuse("a class " .. input.port .. " port sells no plots", "`make_plot` has the navigator work one out")
    elseif not input.populated then
      run.refuse("ports sell plots to populated worlds only", "`make_plot` has the navigator work one out")
    end
    local cost = ledger.pay("plots", data.prices.plot * tanks.jump_number(input.distance), "jump plot")
    plots.keep(input, "success")
    return { cost = cost }
  end,
}
