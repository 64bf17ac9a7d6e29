local course = require("lib.course")
local crew = require("lib.crew")
local loads = require("lib.loads")
local voyage = require("lib.voyage")

---@type Procedure
return {
  about = "Take on the mail, or a private letter. It is paid for on arrival.",
  inputs = {
    course.to,
    { name = "letter", type = "boolean", about = "A private letter, which any ship may carry.", default = false },
    { name = "force", type = "boolean", about = "Whatever the ship lacks.", default = false },
  },
  run = function(input)
    voyage.expect_docked()
    local rules = data.trade.mail
    if input.letter then
      local tip = dice.roll(rules.letter_tip, "tip")
      loads.add("letter", 1, tip, input.to)
      return { fee = tip }
    end
    if not (input.force or (ship.mail_hold and ship.turrets + ship.bays > 0 and crew.has("gunner"))) then
      run.refuse(
        string.format("mail needs %d tons kept for it, weapons and a gunner", rules.reserved_tons),
        "set mail_hold, turrets and a gunner's post in ship.ron, or add force=true"
      )
    end
    for _, load in ipairs(state.loads) do
      if load.kind == "mail" and load.booked == state.jumps then
        run.refuse("this port's mail is already aboard", "it pays once a trip")
      end
    end
    loads.add("mail", 1, rules.fee, input.to)
    return { fee = rules.fee, tons = dice.roll(rules.tons, "tons of mail") }
  end,
}
