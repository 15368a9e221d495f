// Machine code for x86-64 with the calling convention of System V or of Windows. It needs no more
// than SSE2.

#include <array>
#include <bit>

#define XBYAK_NO_EXCEPTION
#define XBYAK_NO_OP_NAMES
#include <xbyak/xbyak.h>

#include "executable_memory.hpp"
#include "native_code.hpp"

namespace lw::detail {
namespace {

/// Whether the step has machine code of its own. The others jump to the interpreter's.
bool has_native_form(CodeStep::Kind kind) {
    if (kind.op == Op::compute) return kind.form != Form::join;
    if (kind.op == Op::end_wave) return kind.variant == 0;
    return kind.op == Op::take || kind.op == Op::load || kind.op == Op::end_run;
}

std::size_t size_of_step(const CodeStep& step) { return step.kind.op == Op::by_rule ? 2 : 1; }

bool is_end(CodeStep::Kind kind) { return kind.op == Op::end_run || kind.op == Op::end_wave; }

/// Whether its result stays in a register, for the next step alone.
bool is_continued(CodeStep::Kind kind) { return kind.is_handed_on && kind.then == Then::go_on; }

/// Writes each step as `Steps` interprets it. A step that meets a blank, a text or an overflow has
/// changed nothing yet, and hands over to the interpreter's. Steps that continue each other count
/// as one in this, so only the last checks its result.
class ListGenerator : private Xbyak::CodeGenerator {
public:
    static constexpr std::size_t most_bytes_a_step = 256;

    /// It writes into `draft`.
    ListGenerator(const WaveAccess& wave, std::span<std::uint8_t> draft)
        : Xbyak::CodeGenerator(draft.size(), draft.data()), access_(wave) {}

    /// The code is for that place, and lasts until the next call.
    std::span<const std::uint8_t> write(std::span<const CodeStep> list,
                                        ExecutableMemory::Place place) {
        setSize(0);
        list_ = list;
        place_ = place;
        if (place.offset == 0) {
            dq(std::bit_cast<std::uint64_t>(access_.deliver_now));
            dq(std::bit_cast<std::uint64_t>(access_.end_wave));
        }
        find_entries();
        // The rare ways out come first, so that each jump to one knows where it goes.
        for (std::size_t at = 0; at < list.size(); at += size_of_step(list[at]))
            write_rare_exit(at);
        for (std::size_t at = 0; at < list.size(); at += size_of_step(list[at])) write_step(at);
        for (std::size_t at = 0; at < list.size(); ++at) {
            const std::size_t after_jump = notes_[at].skip_end;
            if (after_jump != 0)
                rewrite(after_jump - 4, notes_[at + 1 + list[at].skip].start - after_jump, 4);
        }
        return {getCode(), getSize()};
    }

    /// Where the interpreter can enter the latest code at that step, or 0.
    [[nodiscard]] std::size_t entry(std::size_t step) const { return notes_[step].entry; }

private:
    /// Each chunk starts with the addresses of these, so that a list leaves by a short jump.
    enum Exit : std::uint8_t { to_handler, to_wave_end };
    static constexpr int step_bytes = sizeof(CodeStep);
    static constexpr int delivery_shift = 4;
    static_assert(sizeof(Delivery) == 1 << delivery_shift && offsetof(Delivery, payload) == 8);
    // Xbyak's own jumps need labels, which allocate, or a target that is known and in its buffer.
    static constexpr int jump_through = 0x25FF;
    static constexpr int jump_if_zero = 0x840F;
    static constexpr int short_jump_unless_zero = 0x75;

    /// What the code is sure of about the accumulator.
    enum class Held {
        anything,
        value,   ///< It is not blank.
        number,  ///< It is in `number_` too.
        truth,   ///< `bit_` is 1 if it is true, and otherwise 0.
        // With these, `held_` is out of date.
        raw_number,  ///< It is in `number_`, and may be -0, an infinity or a NaN.
        raw_truth,
    };

    struct Note {
        bool is_entry = false;
        bool is_skipped_to = false;
        // Offsets in the code.
        std::size_t rare_exit = 0;
        std::size_t entry = 0;
        std::size_t start = 0;
        std::size_t skip_end = 0;
    };

    [[nodiscard]] Xbyak::Address cell(std::int32_t offset) const {
        return qword[cells_ + offset * std::ptrdiff_t{sizeof(Value)}];
    }
    /// Its upper half, which tells blank and true from all else.
    [[nodiscard]] Xbyak::Address cell_top(std::int32_t offset) const {
        return dword[cells_ + (offset * std::ptrdiff_t{sizeof(Value)} + 4)];
    }
    static std::uint32_t top_of(Value value) {
        return static_cast<std::uint32_t>(value.bits() >> 32);
    }
    [[nodiscard]] const void* address(std::size_t offset) const { return getCode() + offset; }

    void jump_to(Exit exit) {
        dw(jump_through);
        dd(static_cast<std::uint32_t>(exit * sizeof(void*) - (place_.offset + getSize() + 4)));
    }

    void store_deliveries_end() {
        if (notes_deliveries_) mov(qword[wave_ + access_.deliveries_end], deliveries_);
    }

    void find_entries() {
        std::fill_n(notes_.begin(), list_.size(), Note());
        notes_[0].is_entry = true;
        notes_deliveries_ = std::ranges::any_of(list_, [](const CodeStep& step) {
            return step.kind.then != Then::go_on && step.kind.then != Then::deliver_now;
        });
        for (std::size_t at = 0; at < list_.size(); at += size_of_step(list_[at])) {
            const std::size_t next = at + size_of_step(list_[at]);
            if (next == list_.size()) break;
            if (list_[at].skip != 0) notes_[next + list_[at].skip].is_skipped_to = true;
            const bool is_worth_entering =
                has_native_form(list_[next].kind) && !is_end(list_[next].kind);
            if (!has_native_form(list_[at].kind) && is_worth_entering) notes_[next].is_entry = true;
        }
    }

    void hand_over(std::size_t at) {
        if (at != 0) add(now_, static_cast<std::uint32_t>(at * step_bytes));
        store_deliveries_end();
        if (!notes_[at].is_entry) return jmp(qword[now_]);
        // The step's own function is about to be this code.
        mov(rax, std::bit_cast<std::uint64_t>(interpreter_of(list_[at].kind)));
        jmp(rax);
    }

    [[nodiscard]] bool continues(std::size_t at) const {
        return at != 0 && is_continued(list_[at - 1].kind);
    }
    /// Whether steps that may yet hand over will overwrite what this one starts from.
    [[nodiscard]] bool must_save_held(std::size_t at) const {
        return !continues(at) && is_continued(list_[at].kind) && !list_[at].kind.takes_payload;
    }

    void write_rare_exit(std::size_t at) {
        const CodeStep::Kind kind = list_[at].kind;
        const bool may_fail =
            kind.op == Op::compute || (kind.op == Op::load && kind.then != Then::go_on);
        if (!has_native_form(kind) || !may_fail || continues(at)) return;
        notes_[at].rare_exit = getSize();
        if (must_save_held(at)) mov(held_, saved_);
        hand_over(at);
    }

    void write_entry(std::size_t at) {
        // Only a step that has handed over comes before an entry, so no code runs into one.
        if (at == 0) setSize(getSize() / 16 * 16 + 16);
        notes_[at].entry = getSize();
        if (at != 0) sub(now_, static_cast<std::uint32_t>(at * step_bytes));
        if (notes_deliveries_) mov(deliveries_, qword[wave_ + access_.deliveries_end]);
    }

    void write_end(Op op) {
        if (op == Op::end_run) {
            store_deliveries_end();
            return ret();
        }
        notes_deliveries_ ? mov(second_argument_, deliveries_)
                          : mov(second_argument_, qword[wave_ + access_.deliveries_end]);
        jump_to(to_wave_end);
    }

    void write_step(std::size_t at) {
        const CodeStep& step = list_[at];
        if (notes_[at].is_entry) write_entry(at);
        if (notes_[at].is_entry || notes_[at].is_skipped_to) held_is_ = Held::anything;
        notes_[at].start = getSize();
        if (!continues(at)) rare_ = address(notes_[at].rare_exit);
        if (!has_native_form(step.kind)) {
            update_held();
            held_is_ = Held::anything;
            return hand_over(at);
        }
        if (is_end(step.kind)) return write_end(step.kind.op);
        if (must_save_held(at)) mov(saved_, held_);
        if (step.kind.op == Op::take || step.kind.takes_payload) {
            // A list begins with the payload in the accumulator.
            if (at != 0) mov(held_, payload_);
            mov(cell(step.kind.takes_payload ? step.source : step.cell), held_);
            held_is_ = Held::value;
        } else if (step.kind.op == Op::load) {
            mov(held_, cell(step.other));
            held_is_ = Held::anything;
            if (step.kind.then != Then::go_on) require_held();
        }
        const bool is_gate = step.kind.op == Op::compute && write_operator(step);
        finish(at, is_gate);
    }

    /// True for a gate, which leaves in `bit_` whether it emits.
    bool write_operator(const CodeStep& step) {
        switch (step.kind.form) {
            case Form::pulse:
                step.kind.then != Then::go_on ? require_held() : update_held();
                return false;
            case Form::changes: write_changes(step.cell); return true;
            case Form::rise: write_rise(step.cell); return true;
            case Form::on:
            case Form::when: write_condition(step); return true;
            default: break;
        }
        if (step.kind.form <= Form::maximum) {
            write_arithmetic(step);
            held_is_ = Held::raw_number;
        } else {
            step.kind.form <= Form::greater_equal ? write_comparison(step) : write_logic(step);
            held_is_ = Held::raw_truth;
        }
        if (!is_continued(step.kind)) update_held();
        if (!step.kind.is_handed_on) mov(cell(step.cell), held_);
        return false;
    }

    /// A number less itself is 0 if it is finite, and otherwise NaN. So this makes a NaN of an
    /// infinity, and 0 of -0.
    void tidy_number() {
        if (held_is_ != Held::raw_number) return;
        movaps(operand_, number_);
        subsd(operand_, operand_);
        addsd(number_, operand_);
    }

    void update_held() {
        if (held_is_ == Held::raw_truth) {
            mov(held_, qword[wave_ + rax * 8 + access_.truths]);
            held_is_ = Held::truth;
        } else if (held_is_ == Held::raw_number) {
            tidy_number();
            ucomisd(number_, number_);
            jp(rare_);
            movq(held_, number_);
            held_is_ = Held::number;
        }
    }

    void require_held() {
        update_held();
        if (held_is_ != Held::anything) return;
        mov(spare_, held_);
        shr(spare_, 32);
        cmp(spare_.cvt32(), top_of(Value()));
        je(rare_);
        held_is_ = Held::value;
    }

    void require_cell(std::int32_t offset) {
        cmp(cell_top(offset), top_of(Value()));
        je(rare_);
    }

    /// Gives `to` 1 unless the value is false. Only false, the least integer, overflows when 1 is
    /// taken from it.
    void write_truth(const Xbyak::Reg32& to, const Xbyak::Operand& value) {
        xor_(to, to);
        cmp(value, 1);
        setno(to.cvt8());
    }

    void write_held_truth() {
        if (held_is_ == Held::raw_truth) return;
        require_held();
        if (held_is_ != Held::truth) write_truth(bit_, held_);
    }

    void hold_number() {
        if (held_is_ == Held::raw_truth) update_held();
        if (held_is_ != Held::number && held_is_ != Held::raw_number) movq(number_, held_);
    }

    void write_arithmetic(const CodeStep& step) {
        const Form form = step.kind.form;
        const bool is_swapped = step.kind.is_reversed && form != Form::add &&
                                form != Form::multiply && form < Form::minimum;
        hold_number();
        // These could give a finite result of an infinity.
        if (is_swapped || form >= Form::minimum) tidy_number();
        if (is_swapped) {
            movaps(operand_, number_);
            movq(number_, cell(step.other));
            return write_arithmetic(form, operand_);
        }
        if (form != Form::remainder) return write_arithmetic(form, cell(step.other));
        movq(operand_, cell(step.other));
        write_remainder();
    }

    void write_arithmetic(Form form, const Xbyak::Operand& right) {
        switch (form) {
            case Form::add: return addsd(number_, right);
            case Form::subtract: return subsd(number_, right);
            case Form::multiply: return mulsd(number_, right);
            case Form::divide: return divsd(number_, right);
            case Form::remainder: return write_remainder();
            default: break;
        }
        ucomisd(number_, right);
        jp(rare_);
        form == Form::minimum ? minsd(number_, right) : maxsd(number_, right);
    }

    /// For the cases of `has_usual_remainder`. What does not fit converts to the least integer.
    void write_remainder() {
        const auto write_whole = [&] {
            xorps(whole_, whole_);
            cvtsi2sd(whole_, eax);
        };
        cvttsd2si(eax, operand_);
        test(eax, eax);
        jle(rare_);
        write_whole();
        ucomisd(whole_, operand_);
        jne(rare_);
        cvttsd2si(eax, number_);
        cmp(eax, 1);
        jo(rare_);
        // The product and the difference are exact. A quotient that has been rounded up leaves a
        // negative difference, as a negative number does.
        movaps(quotient_, number_);
        divsd(quotient_, operand_);
        cvttsd2si(eax, quotient_);
        write_whole();
        mulsd(whole_, operand_);
        subsd(number_, whole_);
        movaps(quotient_, number_);
        xorps(whole_, whole_);
        cmpltsd(quotient_, whole_);
        andps(quotient_, operand_);
        addsd(number_, quotient_);
    }

    void write_comparison(const CodeStep& step) {
        const Form form = step.kind.form;
        hold_number();
        tidy_number();
        xor_(bit_, bit_);
        ucomisd(number_, cell(step.other));
        jp(rare_);
        const bool holds_greater =
            (form == Form::greater || form == Form::greater_equal) != step.kind.is_reversed;
        if (form >= Form::less_equal)
            return holds_greater ? setae(bit_.cvt8()) : setbe(bit_.cvt8());
        holds_greater ? seta(bit_.cvt8()) : setb(bit_.cvt8());
    }

    void write_logic(const CodeStep& step) {
        const Form form = step.kind.form;
        if (form != Form::opposite) require_cell(step.other);
        if (form == Form::equal || form == Form::not_equal) {
            require_held();
            xor_(bit_, bit_);
            cmp(held_, cell(step.other));
            return form == Form::equal ? sete(bit_.cvt8()) : setne(bit_.cvt8());
        }
        write_held_truth();
        if (form == Form::opposite) return xor_(bit_, 1);
        write_truth(spare_.cvt32(), cell(step.other));
        form == Form::both ? and_(bit_, spare_.cvt32()) : or_(bit_, spare_.cvt32());
    }

    void write_changes(std::int32_t gate) {
        require_held();
        xor_(bit_, bit_);
        cmp(held_, cell(gate));
        setne(bit_.cvt8());
        mov(cell(gate), held_);
        held_is_ = Held::value;
    }

    void write_rise(std::int32_t gate) {
        write_held_truth();
        if (held_is_ != Held::truth) mov(held_, qword[wave_ + rax * 8 + access_.truths]);
        // It emits if it is true, was not, and is not hidden.
        xor_(spare_.cvt32(), spare_.cvt32());
        cmp(cell_top(gate - 1), top_of(Value::truth(true)));
        sete(spare_.cvt8());
        mov(cell(gate - 1), held_);
        or_(spare_.cvt32(), dword[wave_ + access_.hides_rise]);
        not_(spare_.cvt32());
        and_(bit_, spare_.cvt32());
        // Where it emits, the accumulator is true already.
        held_is_ = Held::value;
    }

    void write_condition(const CodeStep& step) {
        require_held();
        if (step.kind.form == Form::when) {
            require_cell(step.other);
            write_truth(bit_, cell(step.other));
        } else {
            // A value to send is often blank for long.
            xor_(bit_, bit_);
            cmp(cell_top(step.other), top_of(Value()));
            setne(bit_.cvt8());
            mov(held_, cell(step.other));
        }
        held_is_ = Held::value;
    }

    /// With no branch, since whether a gate emits cannot be predicted.
    void note_delivery(std::int32_t pipe, bool is_gate) {
        mov(spare_.cvt32(), dword[wave_ + access_.run_cell]);
        add(spare_.cvt32(), pipe);
        mov(dword[deliveries_], spare_.cvt32());
        mov(qword[deliveries_ + 8], held_);
        if (!is_gate) return add(deliveries_, 1 << delivery_shift);
        shl(bit_, delivery_shift);
        add(deliveries_, rax);
    }

    void finish(std::size_t at, bool is_gate) {
        const CodeStep& step = list_[at];
        switch (step.kind.then) {
            case Then::deliver: note_delivery(step.cell + 1, is_gate); break;
            case Then::deliver_change:
                write_changes(step.cell + 1);
                note_delivery(step.cell + 2, true);
                return;
            case Then::deliver_rise:
                write_rise(step.cell + 2);
                note_delivery(step.cell + 3, true);
                if (!step.kind.is_handed_on) mov(held_, cell(step.cell));
                return;
            case Then::deliver_now: return deliver_now(step.cell + 1, is_gate);
            case Then::go_on:
                if (!is_gate) return;
                test(bit_, bit_);
                // The distance is filled in at the end.
                dw(jump_if_zero);
                dd(0);
                notes_[at].skip_end = getSize();
                return;
        }
        // A gate that has not emitted may have left anything.
        if (is_gate) held_is_ = Held::anything;
    }

    void deliver_now(std::int32_t pipe, bool is_gate) {
        if (is_gate) {
            test(bit_, bit_);
            db(short_jump_unless_zero);
            db(1);
            ret();
        }
        mov(second_argument_.cvt32(), dword[wave_ + access_.run_cell]);
        add(second_argument_.cvt32(), pipe);
        mov(third_argument_, cell(pipe));
        jump_to(to_handler);
    }

    // The first five are the arguments of a `CodeStep::Function`. `now_` stays at the list's first
    // step.
#ifdef _WIN32
    // A function may change only seven registers here. But it owns four words above its return
    // address, and its fifth argument follows those.
    const Xbyak::Reg64 wave_ = rcx;
    const Xbyak::Reg64 now_ = rdx;
    const Xbyak::Reg64 cells_ = r8;
    const Xbyak::Reg64 held_ = r9;
    const Xbyak::Address payload_ = qword[rsp + 40];
    const Xbyak::Reg64 deliveries_ = r11;
    const Xbyak::Reg64 spare_ = r10;
    const Xbyak::Address saved_ = qword[rsp + 8];
#else
    const Xbyak::Reg64 wave_ = rdi;
    const Xbyak::Reg64 now_ = rsi;
    const Xbyak::Reg64 cells_ = rdx;
    const Xbyak::Reg64 held_ = rcx;
    const Xbyak::Reg64 payload_ = r8;
    const Xbyak::Reg64 deliveries_ = r9;
    const Xbyak::Reg64 spare_ = r10;
    const Xbyak::Reg64 saved_ = r11;
#endif
    const Xbyak::Reg64 second_argument_ = now_;
    const Xbyak::Reg64 third_argument_ = cells_;
    const Xbyak::Reg32 bit_ = eax;
    const Xbyak::Xmm number_ = xmm0;
    const Xbyak::Xmm operand_ = xmm1;
    const Xbyak::Xmm quotient_ = xmm2;
    const Xbyak::Xmm whole_ = xmm3;

    WaveAccess access_;
    std::span<const CodeStep> list_;
    ExecutableMemory::Place place_;
    Held held_is_ = Held::anything;
    const void* rare_ = nullptr;
    bool notes_deliveries_ = false;
    std::array<Note, NativeCode::most_steps> notes_;
};

class X86Code final : public NativeCode {
public:
    X86Code(const WaveAccess& wave, std::size_t limit) : generator_(wave, draft_), memory_(limit) {}

    bool compile(std::span<CodeStep> list) override {
        const ExecutableMemory::Place place =
            memory_.find_room((list.size() + 1) * ListGenerator::most_bytes_a_step);
        if (place.chunk == nullptr) return true;
        // The error is the thread's, and the engine may use Xbyak too.
        Xbyak::ClearError();
        const std::span<const std::uint8_t> code = generator_.write(list, place);
        if (Xbyak::GetError() != 0 || !memory_.add(code)) return false;
        for (std::size_t at = 0; at < list.size(); ++at) {
            if (const std::size_t entry = generator_.entry(at)) {
                list[at].function =
                    reinterpret_cast<CodeStep::Function>(place.chunk + place.offset + entry);
            }
        }
        return true;
    }

    void release(CodeStep::Function function) override {
        memory_.release(reinterpret_cast<const void*>(function));
    }
    [[nodiscard]] std::size_t bytes() const override { return memory_.bytes(); }

private:
    std::array<std::uint8_t, (most_steps + 1) * ListGenerator::most_bytes_a_step> draft_{};
    ListGenerator generator_;
    ExecutableMemory memory_;
};

}  // namespace

bool NativeCode::is_worth_compiling(std::span<const CodeStep> list) {
    // The interpreter has one function for many lists of one step, so the jump to it is predicted
    // more often than a jump to code of their own would be.
    constexpr std::size_t one_step_and_end = 2;
    if (list.size() <= one_step_and_end || list.size() > most_steps) return false;
    // The way to the interpreter and back costs about what this many native steps save.
    constexpr int steps_a_hand_over = 6;
    int gain = 0;
    for (std::size_t at = 0; at < list.size(); at += size_of_step(list[at])) {
        if (!is_end(list[at].kind)) gain += has_native_form(list[at].kind) ? 1 : -steps_a_hand_over;
    }
    return gain > 0;
}

std::unique_ptr<NativeCode> NativeCode::make(const WaveAccess& wave, std::size_t limit) {
    return std::make_unique<X86Code>(wave, limit);
}

}  // namespace lw::detail
